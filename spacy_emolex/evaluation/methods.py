"""The methods paragraph and references of a report. They say what this run did, and nothing else."""

from collections.abc import Iterator
from typing import Any

from ..builders.bootstrap import MOST_LOTS

Result = dict[str, Any]

_DEPECHEMOOD = (
    "Staiano, J. and Guerini, M. (2014). "
    "DepecheMood: a Lexicon for Emotion Analysis from Crowd-Annotated News."
)
_SOFTWARE = "The spacy_emolex maintainers. spacy_emolex: emotion lexicons for spaCy"
_YANG = "Yang, C., Lin, K. H.-Y. and Chen, H.-H. (2007). Building Emotion Lexicon from Weblog Corpora."
_BUILDERS = {
    "fitted": "fitted to labelled texts",
    "adapted": "adapted from another on labelled texts",
    "votes": "built by the method of Staiano and Guerini (2014)",
    "emoticons": "built by the method of Yang et al. (2007)",
}
_LABELS = {
    "vote": "by Method 1 of Yang et al. (2007)",
    "strongest": "by Method 2 of Yang et al. (2007)",
    "top_vote": "by Method 3 of Yang et al. (2007)",
    "svm": "by the polarity SVM of Yang et al. (2007)",
}
_PRESENT = {
    "labels": "it was among the text's labels",
    "votes": "it had the most votes",
    "intensities": "it was rated at half of the scale or more",
    "ratings": "it was rated at half of the scale or more",
}


def _scoring(result: Result) -> Iterator[str]:
    lexicon, table = result["lexicon"], result["table"]
    source = f" from {table['name']} (SHA-256 {table['sha256'][:12]})" if table["name"] else ""
    made = f", {_BUILDERS[lexicon['builder']]}" if lexicon["builder"] in _BUILDERS else ""
    yield (
        f"We scored {result['texts']:,} texts{source} with spacy_emolex {result['spacy_emolex']} and the "
        f"lexicon {lexicon['name']} (SHA-256 {lexicon['sha256'][:12]}; {lexicon['terms']:,} terms{made})."
    )
    if lexicon["excluded"]:
        yield f"We left out these terms, with every phrase that holds them: {', '.join(lexicon['excluded'])}."
    if added := (lexicon["added"]["terms"] if lexicon["added"] else 0) + len(lexicon["shifters"]):
        yield f"We added {added:,} {'entry' if added == 1 else 'entries'} of our own."
    context = ["negation"] * lexicon["negation"] + ["shifters such as intensifiers"] * lexicon["in_context"]
    yield (
        "A text's score is the weighted mean of its terms' scores"
        + (f", allowing for {' and for '.join(context)}." if context else ".")
    )
    yield f"On average, the lexicon knew {result['coverage']:.1%} of a text's words."


def _emotions(result: Result) -> Iterator[str]:
    lexicon, thresholded = result["lexicon"], any(result["lexicon"]["thresholds"].values())
    top = "with its top emotion" + " among those that reach their thresholds, or as neutral" * thresholded
    yield f"Each text was labelled {_LABELS.get(lexicon['method'], top)}."
    yield f"An emotion counted as present in the gold if {_PRESENT[result['table']['read_as']]}."
    if renamed := [f"{a} with {b}" for a, b in result["mapping"].items() if a.lower() != b.lower()]:
        yield f"We paired the gold emotions with the lexicon's as follows: {', '.join(renamed)}."
    if result["left_out"]:
        yield (
            f"The gold's {', '.join(result['left_out'])} had no counterpart in the lexicon; "
            "a text with no other emotion counted as neutral."
        )
    yield (
        "Precision, recall and F1 are those of "
        + ("each emotion's reaching its threshold" if thresholded else "the label")
        + ", and their means give each emotion the same weight; r is Pearson's correlation with the gold, "
        "and f1_min_max is F1 at 0.5 after min-max scaling (Staiano and Guerini 2014)."
    )
    yield "The macro-F1 of the label counts only each text's one label."
    yield (
        "Accuracy is the share of texts whose label is among the gold ones, or is neutral or missing where "
        "there are none. The majority baseline always gives these texts' commonest label. In the confusion "
        "matrix, a text with several gold labels counts once: under the label that it was given if that is "
        "one of them, and otherwise under its strongest."
    )


def methods(result: Result) -> str:
    sentences = [*_scoring(result), *(_emotions(result) if "mapping" in result else ())]
    if result["rated"]:
        sentences.append(
            f"For {' and '.join(result['rated'])} we give Pearson's r over the rated texts, with 0 "
            "where no term matched, and the share with the right sign of those not rated at the middle."
        )
    lots = f", dealt at random into {MOST_LOTS:,} lots" * (result["texts"] > MOST_LOTS)
    sentences.append(
        f"Brackets hold {result['bootstrap']['level']:.0%} percentile intervals from "
        f"{result['bootstrap']['resamples']:,} bootstrap resamples of the texts{lots}."
    )
    return " ".join(sentences)


def references(result: Result) -> list[str]:
    paragraph = methods(result)
    papers = {"Staiano and Guerini": _DEPECHEMOOD, "Yang et al.": _YANG}
    return [
        f"{_SOFTWARE}, version {result['spacy_emolex']}.",
        *(paper for cited, paper in papers.items() if cited in paragraph),
        *(
            f"Data behind the lexicon: {corpus.get('name')}"
            + (f", {corpus['licence']}." if corpus.get("licence") else ".")
            for corpus in result["lexicon"]["corpora"]
        ),
    ]

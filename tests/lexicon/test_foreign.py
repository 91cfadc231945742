import pytest

from spacy_emolex import EmolexError, Lexicon, explain, score

from ..conftest import pipeline

NRC = "glad\tjoy\t1\r\nglad\tanger\t0\r\nglad\tpositive\t1\r\nnull\tjoy\t0\r\nnull\tanger\t0\r\nnull\tpositive\t0\r\n"
LIWC = "%\n01\tposemo\n2\tnegemo (Negative)\n%\nglad\t1\nhat*\t\t02\nhatch\t01\nglad\t2\nkind of\t1\n"


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("\tJOY\tSAD\tfreq\nglad\t0.75\t2.5E-1\t40\n", {"joy": 0.75, "sad": 0.25}),
        ("\r\n" + NRC, {"anger": 0, "joy": 1, "positive": 1}),
        ("A word list.\nTerms of use: 1, 2 and 3.\n.....\n\n" + NRC, {"anger": 0, "joy": 1, "positive": 1}),
        ("word\temotion\temotion-intensity-score\nglad\tjoy\t0.5\nmad\tanger\t1\n", {"anger": 0, "joy": 0.5}),
        ("Notes.\n\nterm\tscore\tAffectDimension\nglad\t0.5\tjoy\nmad\t1\tanger\n", {"anger": 0, "joy": 0.5}),
        (
            "Word\tValence\tArousal\tDominance\nglad\t1\t0.5\t0.75\n",
            {"valence": 1, "arousal": 0.5, "dominance": 0.75},
        ),
        ("a bit\t0\t0\t0\nglad\t1\t-0.5\t0.75\n", {"valence": 1, "arousal": -0.5, "dominance": 0.75}),
        (LIWC, {"posemo": 1, "negemo": 1}),
        ("My words;;\nTerm;Joy;Fear\n\nGlad;0,5;\n", {"joy": 0.5, "fear": 0}),
        ('term,joy,fear,Notes\nglad,0,"0,75",checked\n', {"joy": 0, "fear": 0.75}),
        ("term,a,b,c\nglad,1,0,0.5\n", {"a": 1, "b": 0, "c": 0.5}),
    ],
)
def test_formats_are_known_by_content(write, content, row):
    path = write("lexicon.txt", content)
    assert Lexicon.load(path)["glad"] == row
    assert pipeline(lexicon=str(path))("GLAD")._.emotions == row


def test_nrc_labels(write):
    assert score(["glad", "null", "xqzv"], write("nrc.txt", NRC))["emotion"] == ["joy", "neutral", None]


def test_liwc_wildcards_and_conditions(write):
    with pytest.warns(UserWarning, match="line 10"):
        lexicon = Lexicon.load(write("a.dic", LIWC + "like\t<of>1/2\n"))
    found = score(["hateful", "hatch", "kind of", "ha", "like"], lexicon)
    assert (found["negemo"], found["posemo"]) == ([1, 0, 0, 0, 0], [0, 1, 1, 0, 0])
    assert score(["hateful", "hatred"], lexicon.edit(exclude=["hateful"]))["negemo"] == [0, 1]


def test_liwc_gives_shares_of_all_words_with_no_negation_and_no_label(write):
    found = score(["I do not hate, ever", "hatch the hatred now"], write("a.dic", LIWC))
    assert (found["negemo"], found["posemo"]) == (pytest.approx([0.2, 0.25]), [0, 0.25])
    assert found["emotion"] == [None, None]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("glad\t3\nbleak\t-2\n", {"glad": {"score": 3}, "bleak": {"score": -2}}),
        ("glad\t2.0\t0.5\t[2, 2]\n:(\t-1.5\t0.5\t[-1, -2]\n", {"glad": {"score": 2}, ":(": {"score": -1.5}}),
        ("glad\t1.5\t40\t9\nbleak\t-2\t3\t20\n", {"glad": {"score": 1.5}, "bleak": {"score": -2}}),
        (
            "joy\tglad\t1.5\nfear\tbleak\t0.5\n",
            {"glad": {"fear": 0, "joy": 1.5}, "bleak": {"fear": 0.5, "joy": 0}},
        ),
        (
            "word,sentiment\nglad,joy\nbleak,fear\nbleak,joy\n",
            {"glad": {"fear": 0, "joy": 1}, "bleak": {"fear": 1, "joy": 1}},
        ),
        ("glad--happy, merry\tjoy\t1\nglad--willing\tjoy\t0\n", {"glad": {"joy": 1}}),
        (
            "English Word\tjoy\tfear\tGerman Word\nglad\t1\t0\tfroh\nodd\t0\t1\tNO TRANSLATION\n",
            {"froh": {"joy": 1, "fear": 0}},
        ),
    ],
)
def test_other_layouts(write, content, rows):
    lexicon = Lexicon.load(write("lexicon.txt", content))
    assert {term: lexicon[term] for term in lexicon} == rows


def test_one_score_gives_no_label(write):
    assert score(["glad"], write("a.txt", "glad\t3\nbleak\t-2\n"))["emotion"] == [None]


@pytest.mark.parametrize(
    "content",
    [
        "glad\t1\t0\nbleak\t0\t1\n",
        "glad\t0.5\t0.25\t0.25\nbleak\t0.1\t0.2\t0.7\n",
        "text,label\nwhat a fine day,joy\n",
    ],
)
def test_an_unknown_layout_is_refused_with_the_known_ones(write, content):
    with pytest.raises(EmolexError, match=r"known layouts are: .*AFINN"):
        Lexicon.load(write("a.txt", content))


@pytest.mark.parametrize(
    ("content", "high", "middle"),
    [
        ("Word\tValence\tArousal\tDominance\nglad\t0.875\t0.5\t0.75\nbleak\t0.1\t0.3\t0.2\n", 0.875, 0.5),
        ("glad\t0.875\t0.5\t0.75\nbleak\t0.1\t0.3\t0.2\n", 0.875, 0.5),
        ("term\tvalence\tarousal\tdominance\nglad\t0.75\t0.5\t0.75\nbleak\t-0.8\t0.3\t0.2\n", 0.75, 0),
        ("word,valence,arousal\nglad,8,\nbleak,2,4\n", 8, 5),
    ],
)
def test_vad_rests_at_its_midpoint_and_negation_mirrors(write, tmp_path, content, high, middle):
    Lexicon.load(write("vad.txt", content)).export(tmp_path / "again.tsv")
    for name in ("vad.txt", "again.tsv"):
        found = score(["glad", "not glad", "xqzv"], tmp_path / name)
        assert (found["valence"], found["emotion"]) == ([high, 2 * middle - high, middle], [None] * 3)


@pytest.mark.parametrize(("glad", "bleak"), [(0.875, 0.25), (8, 3), (0.75, -0.5), (75, -50), (87.5, 25)])
def test_vad_gives_axes_from_minus_one_to_one(write, tmp_path, glad, bleak):
    lexicon = Lexicon.load(write("a.csv", f"word,arousal,valence\nglad,{bleak},{glad}\nbleak,,{bleak}\n"))
    lexicon.export(tmp_path / "again.tsv")
    lexicon.edit(add={"merry": {"valence": glad, "arousal": bleak}}).save(tmp_path / "more.emolex")
    for name, word in [("a.csv", "glad"), ("again.tsv", "glad"), ("more.emolex", "merry")]:
        docs = pipeline(lexicon=str(tmp_path / name)).pipe([word, "not glad", "xqzv"])
        axes = [(doc._.emotion_valence, doc._.emotion_arousal) for doc in docs]
        assert axes == [(0.75, -0.5), (-0.75, 0.5), (None, None)]
        assert score(word, tmp_path / name)["valence"] == [glad]
    assert [row["valence"] for row in explain("glad", lexicon).table()] == [glad, glad]


def test_vad_without_arousal_has_one_axis(write):
    assert Lexicon.load(write("a.csv", "word,valence\nglad,8\nbleak,2\n")).axis_names == ["valence"]


def test_an_odd_rating_scale_is_told(write):
    with pytest.warns(UserWarning, match="1.5 is taken as neutral"):
        Lexicon.load(write("a.csv", "word,valence\nglad,3\nbleak,0\n"))


def test_the_real_vader_file(corpora):
    lexicon = Lexicon.load(corpora / "vader" / "vader_lexicon.txt")
    assert (len(lexicon) > 7000, lexicon["good"]) == (True, {"score": pytest.approx(1.9)})


@pytest.mark.parametrize(
    "word", ["null", "nan", "true", "NA", "root", "number", "Wut", "страх", "可惡", "e-mail", "007"]
)
def test_every_word_matches(write, word):
    assert (
        pipeline(lexicon=str(write("a.tsv", f"term\tjoy\n{word}\t1\nother\t0\n")))(
            f"({word.upper()})"
        )._.emotion
        == "joy"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,joy,fear\nglad,1,0\nsad,lots,0\n", "line 3: 'lots' in column 'joy' is not a number"),
        ("term,joy,fear\nglad,high,0\n", "line 2: 'high'"),
        ("term,joy\nglad,1\nglad,0\n", "line 3: 'glad' has other scores on line 2"),
        ("term,joy,weight\nglad,1,-1\n", "line 2: the weight of 'glad' is negative"),
        ("term,joy\n,1\n", "line 2: the row has scores but no term"),
        ("term,joy\n", "no terms"),
        ("joy,fear\n0.5,0\n1,0\n", "first column holds numbers"),
        ("just words\nand more\n", "not a lexicon"),
        ("glad\tjoy\tn/a\n" + NRC, "line 1: 'n/a'"),
        (NRC + "sad\tjoy\n", "line 7"),
        (LIWC + "odd\t9\n", "line 10: category 9"),
    ],
)
def test_bad_lexicons(write, content, message):
    with pytest.raises(EmolexError, match=f"mine.txt.*{message}"):
        Lexicon.load(write("mine.txt", content))

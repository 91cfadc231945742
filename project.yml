title: spacy_emolex
description: >-
  Train emotion lexicons and assemble a pipeline (`build`), or rebuild the bundled lexicons and every
  accuracy figure from the public corpora (`reproduce`). docs/project.md explains both.

vars:
  # A table of texts with a column of scores or votes for each emotion, or with a column of labels.
  # The default is the folder of rated English texts and terms.
  corpus: assets/model_labelled/en
  text_column: text
  emotions: anger,disgust,fear,joy,sadness,surprise
  label_column: ""
  # A spaCy pipeline with word vectors, such as en_core_web_lg.
  vectors: ""
  # Raw posts with emoticons.
  posts: assets/samples/posts.txt
  posts_test: assets/samples/posts_test.txt
  lang: en
  # The lexicon that goes into the pipeline: fitted or votes.
  lexicon: fitted
  name: emolex_custom
  version: 0.0.1
  # Where `reproduce` gets the public corpora: "urls", or a folder laid out like assets/corpora.
  corpora: urls
  urls:
    facebook: https://raw.githubusercontent.com/minimaxir/interactive-facebook-reactions/ae1478bbfd8272e9dc386968f92c8a5565e331af/data
    goemotions: https://raw.githubusercontent.com/google-research/google-research/db336cdca06c1bed170c672c20f00a1559e6242b/goemotions/data
    brighter: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset
    xed: https://raw.githubusercontent.com/Helsinki-NLP/XED/76666d251f147cf518071bef4f8415dab6b96115
    semeval: https://raw.githubusercontent.com/nakamura41/emotion_detection_notebooks/58a821314b50709b5c1d8d3e3ebc6f168284d881/data
    depechemood: https://raw.githubusercontent.com/marcoguerini/DepecheMood/c12a1780a200b629a23c575ae5ae1977efbdd7c1/DepecheMood
    tweeteval: https://raw.githubusercontent.com/cardiffnlp/tweeteval/4fbd22cd78421f05b1ecdb4fc5725bc7a7bd8f66/datasets/emoji
    cebab: https://raw.githubusercontent.com/CEBaBing/CEBaB/40e68518fe66a3b5e53b52741c5b180c8a096295
    banking: https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data
    essays: https://raw.githubusercontent.com/wwbp/empathic_reactions/3ddbf6b35c789f99c930a349f3fc26b4b2d9ae2e/data/responses/data
    vader: https://raw.githubusercontent.com/cjhutto/vaderSentiment/44fc044cd877310ee8278a0eadf34bcd50d41d06
    emobank: https://raw.githubusercontent.com/JULIELab/EmoBank/248ce2a43e165a66d31aeaed83cff9641d6654e0/corpus
    newsmtsc: https://raw.githubusercontent.com/fhamborg/NewsMTSC/b9d9b79704ed1b35cecaf1d7c2343dc1bd734fb7/NewsSentiment/controller_data/datasets/NewsMTSC-dataset
  # These downloads, two of them whole repositories, have no fixed checksum. The checksums are those
  # of the files that the figures were measured on, and apply to a local folder's copies.
  repositories:
    weibo:
      dest: assets/corpora/weibo.tar.xz
      url: https://github.com/thunlp/Chinese_Rumor_Dataset/archive/HEAD.tar.gz
      local_checksum: "1d8c67a4165ece3b1abeeb38febd87dd"
    ubuntu:
      dest: assets/corpora/ubuntu-irc.tar.xz
      url: https://github.com/jkkummerfeld/irc-disentanglement/archive/HEAD.tar.gz
      local_checksum: "d87e2cdedbbfa0bcd240c738c5476f9c"
    book:
      dest: assets/corpora/books/moby-dick.txt
      url: https://www.gutenberg.org/cache/epub/2701/pg2701.txt
      local_checksum: "b0ad726bfecf30285632a619e0bf2763"

directories: [assets, configs, corpus, training, metrics, packages]

workflows:
  build: [split, votes, fitted, emoticons, assemble, evaluate]
  reproduce: [fetch, bundle, figures]

commands:
  - name: split
    help: Set a part of the corpus aside for evaluation
    script:
      - python -m scripts.train split "${vars.corpus}" "${vars.text_column}" "${vars.emotions}" "${vars.label_column}" ${vars.lang}
    deps: ["${vars.corpus}", scripts/train.py]
    outputs: [corpus/train.jsonl, corpus/dev.jsonl, corpus/dev.spacy, corpus/plan.json]

  - name: votes
    help: Build a lexicon by DepecheMood's method
    script:
      - python -m scripts.train votes
    deps: [corpus/train.jsonl, corpus/dev.jsonl, corpus/plan.json, spacy_emolex/builders/votes.py, spacy_emolex/builders/counting.py]
    outputs: [training/votes.emolex, metrics/votes.json]

  - name: fitted
    help: Fit a lexicon
    script:
      - python -m scripts.train fitted "${vars.vectors}"
    deps: ["${vars.corpus}", corpus/train.jsonl, corpus/dev.jsonl, corpus/plan.json, configs/fitted.cfg, configs/assets.cfg, scripts/recipes/english.py, scripts/recipes/headlines.py, scripts/recipes/mixture.py, spacy_emolex/builders/fitted/fitting.py, spacy_emolex/builders/fitted/training.py]
    outputs: [training/fitted.emolex, metrics/fitted.json]

  - name: emoticons
    help: Build and evaluate a lexicon by the method of Yang et al.
    script:
      - python -m scripts.train emoticons "${vars.posts}" "${vars.posts_test}"
    # Two quoted variables side by side would be read as one path.
    deps: ["${vars.posts}", spacy_emolex/builders/emoticons.py, "${vars.posts_test}", corpus/plan.json]
    outputs: [training/emoticons.emolex, metrics/emoticons.json]

  - name: assemble
    help: Make a pipeline that spacy.load opens
    script:
      - python -m spacy assemble configs/pipeline.cfg training/pipeline --nlp.lang ${vars.lang} --components.emolex.lexicon training/${vars.lexicon}.emolex
    deps: [configs/pipeline.cfg, "training/${vars.lexicon}.emolex"]
    outputs: [training/pipeline]

  - name: evaluate
    help: Evaluate the pipeline
    script:
      - python -m spacy evaluate training/pipeline corpus/dev.spacy --output metrics/pipeline.json
    deps: [training/pipeline, corpus/dev.spacy]
    outputs: [metrics/pipeline.json]

  - name: package
    help: Make the pipeline installable with pip
    script:
      - python -m spacy package training/pipeline packages --name ${vars.name} --version ${vars.version} --force
    deps: [training/pipeline]
    outputs_no_cache: ["packages/${vars.lang}_${vars.name}-${vars.version}"]

  # With no outputs, this step is never skipped, so the checksums are always verified.
  - name: fetch
    help: Download or copy the public corpora, and verify them
    script:
      - python -m scripts.fetch "${vars.corpora}"

  - name: bundle
    help: Rebuild the bundled lexicons
    script:
      - python -m scripts.recipes.bundle assets/corpora
    deps: [assets/corpora, assets/model_labelled, configs, scripts/recipes/bundle.py, scripts/recipes/english.py, scripts/recipes/languages.py, scripts/recipes/mixture.py, spacy_emolex/data/languages, spacy_emolex/builders/fitted/fitting.py]
    outputs: [spacy_emolex/data/lexicons]

  - name: figures
    help: Recompute the accuracy tables in the docs
    script:
      - python -m scripts.figures assets/corpora
    deps: [assets/corpora, spacy_emolex/data/lexicons, configs/weibo.cfg, scripts/figures/__main__.py]
    outputs: [metrics/figures.md]

# `spacy project assets` exits with 0 on a missing file or a wrong checksum, so the `fetch` step reads this list.
assets:
  - dest: assets/corpora/brighter/track_b/dev/eng.csv
    url: ${vars.urls.brighter}/track_b/dev/eng.csv
    checksum: "0e9969fb5454a0b66094905a2044a798"
    extra: true
  - dest: assets/corpora/brighter/track_b/test/eng.csv
    url: ${vars.urls.brighter}/track_b/test/eng.csv
    checksum: "b5acb4e5b56700b7a99ca1326655e433"
    extra: true
  - dest: assets/corpora/brighter/track_b/train/eng.csv
    url: ${vars.urls.brighter}/track_b/train/eng.csv
    checksum: "1b6703239489589907cc3a1b5a81b4e4"
    extra: true
  - dest: assets/corpora/depechemood/DepecheMood_freq.txt
    url: ${vars.urls.depechemood}/DepecheMood_freq.txt
    checksum: "45491ff1803d427c9944c44aa059f26d"
    extra: true
  - dest: assets/corpora/depechemood/DepecheMood_normfreq.txt
    url: ${vars.urls.depechemood}/DepecheMood_normfreq.txt
    checksum: "0d27ff8e707241acc9ef3bac5722ba96"
    extra: true
  - dest: assets/corpora/depechemood/DepecheMood_tfidf.txt
    url: ${vars.urls.depechemood}/DepecheMood_tfidf.txt
    checksum: "a24422a497cf905f74d5c20456634612"
    extra: true
  - dest: assets/corpora/facebook/abcnews_facebook_statuses.csv
    url: ${vars.urls.facebook}/abcnews_facebook_statuses.csv
    checksum: "2bbbf3252542838c6293778ed11e1c76"
    extra: true
  - dest: assets/corpora/facebook/bbcnews_facebook_statuses.csv
    url: ${vars.urls.facebook}/bbcnews_facebook_statuses.csv
    checksum: "395fb2cd53cff0d78f0179cacdf413ca"
    extra: true
  - dest: assets/corpora/facebook/bbcworldnews_facebook_statuses.csv
    url: ${vars.urls.facebook}/bbcworldnews_facebook_statuses.csv
    checksum: "7c23f31d07d21587cb011e97ea803547"
    extra: true
  - dest: assets/corpora/facebook/cnbc_facebook_statuses.csv
    url: ${vars.urls.facebook}/cnbc_facebook_statuses.csv
    checksum: "2a3573f5ae975f5cbb649ab91e72110c"
    extra: true
  - dest: assets/corpora/facebook/cnn_facebook_statuses.csv
    url: ${vars.urls.facebook}/cnn_facebook_statuses.csv
    checksum: "94d8825460add315f8bc36eeb652c685"
    extra: true
  - dest: assets/corpora/facebook/foxnews_facebook_statuses.csv
    url: ${vars.urls.facebook}/foxnews_facebook_statuses.csv
    checksum: "deccbfa14750b3981766501730d3561f"
    extra: true
  - dest: assets/corpora/facebook/goodmorningamerica_facebook_statuses.csv
    url: ${vars.urls.facebook}/goodmorningamerica_facebook_statuses.csv
    checksum: "57df583783be0b5d198d83d8d6d7fd81"
    extra: true
  - dest: assets/corpora/facebook/huffingtonpost_facebook_statuses.csv
    url: ${vars.urls.facebook}/huffingtonpost_facebook_statuses.csv
    checksum: "87a04fda520fe2d79c80a9f56a85ab83"
    extra: true
  - dest: assets/corpora/facebook/mashable_facebook_statuses.csv
    url: ${vars.urls.facebook}/mashable_facebook_statuses.csv
    checksum: "3c16660011857df218e1515f5e229da8"
    extra: true
  - dest: assets/corpora/facebook/msnbc_facebook_statuses.csv
    url: ${vars.urls.facebook}/msnbc_facebook_statuses.csv
    checksum: "150de1215e1fabc7dc7afe9ed0503a6c"
    extra: true
  - dest: assets/corpora/facebook/natgeo_facebook_statuses.csv
    url: ${vars.urls.facebook}/natgeo_facebook_statuses.csv
    checksum: "c8b4a672ba0dad3ffbef78f9b30c72b7"
    extra: true
  - dest: assets/corpora/facebook/newyorkmag_facebook_statuses.csv
    url: ${vars.urls.facebook}/newyorkmag_facebook_statuses.csv
    checksum: "96bf8ec0c318106b24cdd31b6eeafeab"
    extra: true
  - dest: assets/corpora/facebook/npr_facebook_statuses.csv
    url: ${vars.urls.facebook}/npr_facebook_statuses.csv
    checksum: "a98a4f29fea7591dcba91aa84a805f30"
    extra: true
  - dest: assets/corpora/facebook/nytimes_facebook_statuses.csv
    url: ${vars.urls.facebook}/nytimes_facebook_statuses.csv
    checksum: "2511cc2899125f8b44bc6a1ee43afef5"
    extra: true
  - dest: assets/corpora/facebook/peoplemag_facebook_statuses.csv
    url: ${vars.urls.facebook}/peoplemag_facebook_statuses.csv
    checksum: "aa4c078fd9e25a6059ec463c55d0cba7"
    extra: true
  - dest: assets/corpora/facebook/theguardian_facebook_statuses.csv
    url: ${vars.urls.facebook}/theguardian_facebook_statuses.csv
    checksum: "ae354c8f13dfb059f88fe0242594dc73"
    extra: true
  - dest: assets/corpora/facebook/time_facebook_statuses.csv
    url: ${vars.urls.facebook}/time_facebook_statuses.csv
    checksum: "e0e8b9d772e0a2f4115d821703fddee1"
    extra: true
  - dest: assets/corpora/facebook/todayshow_facebook_statuses.csv
    url: ${vars.urls.facebook}/todayshow_facebook_statuses.csv
    checksum: "700cde80fd432867d1809a5b7e01c0fe"
    extra: true
  - dest: assets/corpora/facebook/usatoday_facebook_statuses.csv
    url: ${vars.urls.facebook}/usatoday_facebook_statuses.csv
    checksum: "f5719681b94ab66bf15b2df3d1e6b18b"
    extra: true
  - dest: assets/corpora/facebook/yahoonews_facebook_statuses.csv
    url: ${vars.urls.facebook}/yahoonews_facebook_statuses.csv
    checksum: "5b27235a13ce712403508d53cce46159"
    extra: true
  - dest: assets/corpora/goemotions/dev.tsv
    url: ${vars.urls.goemotions}/dev.tsv
    checksum: "8820aa4fd13c5dee1b55c2893aad1232"
    extra: true
  - dest: assets/corpora/goemotions/ekman_mapping.json
    url: ${vars.urls.goemotions}/ekman_mapping.json
    checksum: "590618127fef654ddb04897298f7cdd6"
    extra: true
  - dest: assets/corpora/goemotions/emotions.txt
    url: ${vars.urls.goemotions}/emotions.txt
    checksum: "e0e6d342e661e202e3a0f241db907512"
    extra: true
  - dest: assets/corpora/goemotions/test.tsv
    url: ${vars.urls.goemotions}/test.tsv
    checksum: "8c3482a12f52ff56429a5d178257be09"
    extra: true
  - dest: assets/corpora/goemotions/train.tsv
    url: ${vars.urls.goemotions}/train.tsv
    checksum: "83a206cc5aa2fa9749ee45675f866d03"
    extra: true
  - dest: assets/corpora/semeval2007/AffectiveText.test/affectivetext_test.emotions.gold
    url: ${vars.urls.semeval}/AffectiveText.test/affectivetext_test.emotions.gold
    checksum: "caa2aa84685891edec3c84d38a1242be"
    extra: true
  - dest: assets/corpora/semeval2007/AffectiveText.test/affectivetext_test.xml
    url: ${vars.urls.semeval}/AffectiveText.test/affectivetext_test.xml
    checksum: "689fe130a18bb2f193960e8a83ceb314"
    extra: true
  - dest: assets/corpora/semeval2007/AffectiveText.trial/affectivetext_trial.emotions.gold
    url: ${vars.urls.semeval}/AffectiveText.trial/affectivetext_trial.emotions.gold
    checksum: "f3d5c82183ffa9d1a1f65b4f4de039b6"
    extra: true
  - dest: assets/corpora/semeval2007/AffectiveText.trial/affectivetext_trial.xml
    url: ${vars.urls.semeval}/AffectiveText.trial/affectivetext_trial.xml
    checksum: "9d411c10b7b669520b35ff8d589a6ba9"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/mapping.txt
    url: ${vars.urls.tweeteval}/mapping.txt
    checksum: "18f0ca07c38aebc944a515f91f2e7f08"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/test_labels.txt
    url: ${vars.urls.tweeteval}/test_labels.txt
    checksum: "c48151c88c231bf83bc6c4f64ac5415d"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/test_text.txt
    url: ${vars.urls.tweeteval}/test_text.txt
    checksum: "ae8a7219b3b99511e14f6f33539330e7"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/train_labels.txt
    url: ${vars.urls.tweeteval}/train_labels.txt
    checksum: "f8f9dabb9c0ef3bc07e5916e2a268db7"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/train_text.txt
    url: ${vars.urls.tweeteval}/train_text.txt
    checksum: "da7bad7867f33c3a90a67f2b50818975"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/val_labels.txt
    url: ${vars.urls.tweeteval}/val_labels.txt
    checksum: "96a72151ad73ac6517b6b5b66f4ad66a"
    extra: true
  - dest: assets/corpora/tweeteval-emoji/val_text.txt
    url: ${vars.urls.tweeteval}/val_text.txt
    checksum: "526c5e39cf6d3c512e19d46f3fdd26d1"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/chn.csv
    url: ${vars.urls.brighter}/track_c/dev/chn.csv
    checksum: "a556ee6d546e957cc519e2304886b30c"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/deu.csv
    url: ${vars.urls.brighter}/track_c/dev/deu.csv
    checksum: "5bcbc3a03ad8f782ae2cce5ecfafd153"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/esp.csv
    url: ${vars.urls.brighter}/track_c/dev/esp.csv
    checksum: "3186e3a7d030681418de5cdd6d55aa8a"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/hin.csv
    url: ${vars.urls.brighter}/track_c/dev/hin.csv
    checksum: "94af60d04cfe4c6934f356a3c11d65fd"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/ind.csv
    url: ${vars.urls.brighter}/track_c/dev/ind.csv
    checksum: "3d49c4fd1ea64d63f66f8e5ca1b34c29"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/ptbr.csv
    url: ${vars.urls.brighter}/track_c/dev/ptbr.csv
    checksum: "2ab23b345a960a362bf919321ae984a4"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/rus.csv
    url: ${vars.urls.brighter}/track_c/dev/rus.csv
    checksum: "073dcf0e468c12e6b410b83547f4a19a"
    extra: true
  - dest: assets/corpora/brighter/track_c/dev/ukr.csv
    url: ${vars.urls.brighter}/track_c/dev/ukr.csv
    checksum: "83ccce4ac689401f38139257010a6006"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/chn.csv
    url: ${vars.urls.brighter}/track_c/test/chn.csv
    checksum: "afddf895dea3e036c02a895264970bf4"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/deu.csv
    url: ${vars.urls.brighter}/track_c/test/deu.csv
    checksum: "52e86f8fb52dc31a786335076b1db3ce"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/esp.csv
    url: ${vars.urls.brighter}/track_c/test/esp.csv
    checksum: "7aafc0fe10423eef9470e376a35d8a8d"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/hin.csv
    url: ${vars.urls.brighter}/track_c/test/hin.csv
    checksum: "dda3a679165e2e7da7f15ed0061b07ca"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/ind.csv
    url: ${vars.urls.brighter}/track_c/test/ind.csv
    checksum: "06682f331e7eadf35c6c02c87e51bf9a"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/ptbr.csv
    url: ${vars.urls.brighter}/track_c/test/ptbr.csv
    checksum: "3f8fcd5a84ed5af3d451d5629a7c5d9f"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/rus.csv
    url: ${vars.urls.brighter}/track_c/test/rus.csv
    checksum: "de8a1133681620b95563f2486c64c0af"
    extra: true
  - dest: assets/corpora/brighter/track_c/test/ukr.csv
    url: ${vars.urls.brighter}/track_c/test/ukr.csv
    checksum: "df79dab975ac37436353ac08abbc095a"
    extra: true
  - dest: assets/corpora/brighter/track_b/train/chn.csv
    url: ${vars.urls.brighter}/track_b/train/chn.csv
    checksum: "78fc31f5aa0075483e7e8f460bde4933"
    extra: true
  - dest: assets/corpora/xed/en-annotated.tsv
    url: ${vars.urls.xed}/AnnotatedData/en-annotated.tsv
    checksum: "3ad1c7f0ac7564c5ffdc69a2f5751bc2"
    extra: true
  - dest: assets/corpora/xed/fr-projections.tsv
    url: ${vars.urls.xed}/Projections/fr-projections.tsv
    checksum: "549f4d0d3bc78cae3c42f13585d1a8ee"
    extra: true
  - dest: assets/corpora/xed/it-projections.tsv
    url: ${vars.urls.xed}/Projections/it-projections.tsv
    checksum: "4f2b2518913ea55c6622dea98dbf9931"
    extra: true
  - dest: assets/corpora/xed/nl-projections.tsv
    url: ${vars.urls.xed}/Projections/nl-projections.tsv
    checksum: "4daa0f8b9d96e706c1f8b6d1b9fdde0e"
    extra: true
  - dest: assets/corpora/cebab/CEBaB-v1.1.zip
    url: ${vars.urls.cebab}/CEBaB-v1.1.zip
    checksum: "32870e9587058eb2f48dc57fe24dde29"
    extra: true
  - dest: assets/corpora/banking77/train.csv
    url: ${vars.urls.banking}/train.csv
    checksum: "cec64185f4197906aabce0781ef9a19b"
    extra: true
  - dest: assets/corpora/empathic-reactions/messages.csv
    url: ${vars.urls.essays}/messages.csv
    checksum: "0e8a0f36acc58d0f61fb267223e21e40"
    extra: true
  - dest: assets/corpora/emobank/emobank.csv
    url: ${vars.urls.emobank}/emobank.csv
    checksum: "3680a61cd78f8313c83fc5d9bd11befd"
    extra: true
  - dest: assets/corpora/emobank/meta.tsv
    url: ${vars.urls.emobank}/meta.tsv
    checksum: "4bd64bacee11846f4b9a34618bc04040"
    extra: true
  - dest: assets/corpora/newsmtsc/devtest_mt.jsonl
    url: ${vars.urls.newsmtsc}/devtest_mt.jsonl
    checksum: "79404680edb8f5ea5ce4e42ef65aa314"
    extra: true
  - dest: assets/corpora/newsmtsc/devtest_rw.jsonl
    url: ${vars.urls.newsmtsc}/devtest_rw.jsonl
    checksum: "ada7a9b6b462235e8685bf6eff268dd1"
    extra: true
  - dest: assets/corpora/vader/vader_lexicon.txt
    url: ${vars.urls.vader}/vaderSentiment/vader_lexicon.txt
    checksum: "9eab18a8be9d746764d6a91b918d67e9"
    extra: true
  - dest: assets/corpora/vader/amazonReviewSnippets_GroundTruth.txt
    url: ${vars.urls.vader}/additional_resources/hutto_ICWSM_2014.tar.gz
    checksum: "061c8acd32e012312ed077a3b11dbeb6"
    extra: true
  - dest: assets/corpora/vader/movieReviewSnippets_GroundTruth.txt
    url: ${vars.urls.vader}/additional_resources/hutto_ICWSM_2014.tar.gz
    checksum: "0f3af01bfd9659ccaff4195eb171511f"
    extra: true
  - dest: assets/corpora/vader/nytEditorialSnippets_GroundTruth.txt
    url: ${vars.urls.vader}/additional_resources/hutto_ICWSM_2014.tar.gz
    checksum: "4c9354d022364c43092f8c658b41684f"
    extra: true
  - dest: assets/corpora/vader/tweets_GroundTruth.txt
    url: ${vars.urls.vader}/additional_resources/hutto_ICWSM_2014.tar.gz
    checksum: "1225f43ee55e6ee8a8e6e6860b80b311"
    extra: true

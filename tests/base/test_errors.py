import pytest

from spacy_emolex.base.errors import EmolexError, require


def test_a_broken_extra_is_told_from_a_missing_one(tmp_path, monkeypatch):
    (tmp_path / "broken_extra.py").write_text("raise ImportError('needs NumPy 2')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(EmolexError, match="is installed but does not load: needs NumPy 2"):
        require("broken_extra", "parquet", "Writing")
    with pytest.raises(EmolexError, match=r"pip install 'spacy_emolex\[parquet\]'"):
        require("absent_extra", "parquet", "Writing")

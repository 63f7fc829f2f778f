"""The type check proves that both languages have every word that the code uses. These prove the rest."""

import re
from pathlib import Path

import games

SCRIPTS = Path(games.__file__).parent / "static" / "table" / "js"


def words(language):
    return "".join(path.read_text() for path in (SCRIPTS / "words").glob(f"*{language}.js"))


def keys(language):
    return set(re.findall(r"^  (\w+)[:,]", words(language), re.MULTILINE))


def test_each_language_has_the_words_that_the_screens_use_and_no_others():
    used = {key for script in SCRIPTS.rglob("*.js") for key in re.findall(r"\bt\.(\w+)", script.read_text())}
    assert keys("en") == used
    assert keys("fr") == used


def test_french_punctuation_never_starts_a_line():
    sentences = re.findall(r'"[^"\n]*"|`[^`\n]*`', words("fr"))
    texts = [re.sub(r"\$\{.*?\}", "x", sentence) for sentence in sentences]
    assert [text for text in texts if re.search(r"[ \w][:;?!]", text)] == []

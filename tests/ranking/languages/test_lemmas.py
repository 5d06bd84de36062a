import pytest
import simplemma

from ranking.languages.lemmas import lemma


@pytest.mark.parametrize(
    ("language", "text"), [("en", "Geese went quorbling"), ("fr", "Chevaux étaient l'été Zorgs")]
)
def test_dictionary_forms_are_simplemmas(language, text):
    for word in text.split():
        assert lemma(word, language) == simplemma.lemmatize(word, language, low_memory=True)

"""French words. Their levels come from frequency, and their meanings are in English."""

from itertools import pairwise

from ranking.languages import lemmas
from ranking.languages.dictionary import Context, Sense, Word, level_by_frequency
from ranking.languages.fr import nouns
from ranking.languages.frequency import frequencies
from ranking.languages.spaced_words import FLOORS, SpacedDictionary, Token
from ranking.languages.tables import word_set

_BEFORE_VERBS = word_set("je j' tu il elle on qui ne n' se s' me te")


class FrenchDictionary(SpacedDictionary):
    credit = "Terrace’s French–English word list (model-written)"
    grammar = word_set(
        "le la les un une des du de au aux à en y et ou mais donc or ni car ne pas que qui quoi "
        "dont où si je tu il elle on nous vous ils elles me te se moi toi soi lui leur leurs eux "
        "ce cet cette ces ça cela ceci ci là mon ma mes ton ta tes son sa ses notre nos votre vos "
        "dans sur sous par pour avec sans chez être avoir c' d' j' l' m' n' s' t' qu' jusqu' "
        "lorsqu' puisqu' quoiqu'"
    )

    def _word(self, token: Token, name: bool) -> Word:
        word = super()._word(token, name)
        if "-" not in word.form or name:
            return word
        return word._replace(parts=tuple(self.lemma(part) for part in token.plain.split("-")))

    def words(self, text: str) -> list[Word]:
        words = super().words(text)
        for index, (before, word) in enumerate(pairwise(words), 1):
            if not word.aliases:
                continue
            written = word.aliases[0]
            if not nouns.is_verb_form(written, word.form):
                verb = self._verb(word, before.form)
                if verb and not nouns.in_noun_phrase(words, index, text):
                    words[index] = word._replace(form=verb, aliases=(*word.aliases, word.form))
            elif self._is_noun(words, index, text):
                words[index] = word._replace(form=self._singular(written), grammar=False)
        return words

    def _is_noun(self, words: list[Word], index: int, text: str) -> bool:
        """Or an adjective, where simplemma gives a verb."""
        word, before = words[index], words[index - 1].form
        written = word.aliases[0]
        if word.grammar:
            return written == "été" and before in ("l'", "d'", "cet", "un", "en")
        if nouns.in_noun_phrase(words, index, text):
            return True
        if not written.endswith(("e", "es")) or written.endswith(("ée", "ées")):
            return False
        if before == "être" and word.form.endswith("er"):
            return True
        return before not in nouns.SUBJECTS and nouns.is_seldom_a_verb(written, word.form)

    def _singular(self, noun: str) -> str:
        singular = noun[:-1] if noun.endswith(("es", "és")) else noun
        # simplemma often knows the noun by its plural: voisines.
        form = self.lemma(singular + "s")
        return singular if nouns.is_verb_form(singular, form) or len(form) > len(noun) else form

    def _verb(self, word: Word, before: str) -> str | None:
        """simplemma takes "monte" for a noun and "inondé" for an adjective, wherever they stand."""
        verb = word.form[:-1] + "er"
        own = frequencies(self.code)
        if word.form.endswith("é"):
            return (
                verb
                if before in ("a", "avoir", "être") and lemmas.is_known(verb, self.code)
                else None
            )
        subject = before not in self.grammar or before in _BEFORE_VERBS
        usual = own.get(verb, 0) > own.get(word.form, 0)
        return verb if word.form.endswith("e") and subject and usual else None

    def senses(self, word: Word, context: Context) -> list[Sense] | None:
        """simplemma gives no part of speech, so the word before tells a noun from the rest."""
        parts = [own.sense.part_of_speech for own in self.learner.entry(self.headword(word.form))]
        before = self.tokens(context.before)[-1:]
        is_noun = not before or nouns.calls_for_a_noun(before[0].plain)
        part = next((part for part in parts if (part == "noun") == is_noun), "")
        return super().senses(word._replace(part_of_speech=part), context)

    def is_ordinary(self, word: str) -> bool:
        return all(map(super().is_ordinary, word.split("-")))

    def level(self, word: Word) -> int:
        # wordfreq counts the halves of a hyphenated word.
        return max(
            level_by_frequency(self.zipf(part), FLOORS) for part in word.parts or [word.form]
        )


DICTIONARY = FrenchDictionary

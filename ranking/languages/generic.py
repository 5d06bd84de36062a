"""The languages that wordfreq covers and that need no code of their own."""

from wordfreq.preprocess import preprocess_text

from ranking.languages.spaced import SpacedLanguage


class GenericLanguage(SpacedLanguage):
    def __init__(self, code: str, name: str) -> None:
        super().__init__(code, name)
        self.capitalises_names = code != "de"  # German capitalises every noun

    def fold(self, text: str) -> str:
        return str(preprocess_text(text, self.code))  # type: ignore[arg-type]  # it takes codes

    def fold_each(self, tokens: list[str]) -> list[str]:
        return self.fold("\n".join(tokens)).split("\n") if tokens else []


LANGUAGE = GenericLanguage

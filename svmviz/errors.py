"""What the user is told about their input."""

from svmviz.content import DEFAULT_LANGUAGE, catalogue, text


class Message:
    """Carries its catalogue key, so that it can be given in any language.

    A value may be another message, or a `Listed`.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self._values = key, values

    def values(self, language: str = DEFAULT_LANGUAGE) -> dict[str, str]:
        found = {name: _told(value, language) for name, value in self._values.items()}
        if self.key in _ABOUT_A_SETTING:
            found["name"] = catalogue(language).get(f"setting.{found['name']}", found["name"])
        return found

    def told(self, language: str = DEFAULT_LANGUAGE) -> str:
        return text(self.key, language, **self.values(language))

    def __str__(self) -> str:
        return self.told()


class Listed(list[object]):
    """Values to be named one after another."""


_ABOUT_A_SETTING = {f"error.{key}" for key in ("choice", "between", "whole", "finite", "positive")}


def _told(value: object, language: str) -> str:
    if isinstance(value, Listed):
        return ", ".join(_told(each, language) for each in value)
    return value.told(language) if isinstance(value, Message) else str(value)


class InputError(Message, ValueError):
    """The one error that bad input raises."""

    def __init__(self, key: str, /, **values: object) -> None:
        ValueError.__init__(self, key)
        Message.__init__(self, f"error.{key}", **values)

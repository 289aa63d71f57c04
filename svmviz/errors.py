"""What the user is told about their input."""

from svmviz.content import DEFAULT_LANGUAGE, text


class Message:
    """Carries its catalogue key, so that it can be given in any language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, {name: str(value) for name, value in values.items()}

    def told(self, language: str = DEFAULT_LANGUAGE) -> str:
        return text(self.key, language, **self.values)

    def __str__(self) -> str:
        return self.told()


class InputError(Message, ValueError):
    """The one error that bad input raises."""

    def __init__(self, key: str, /, **values: object) -> None:
        ValueError.__init__(self, key)
        Message.__init__(self, f"error.{key}", **values)

"""The one error that bad input raises."""

from svmviz.content import text


class InputError(ValueError):
    """Carries its catalogue key, so that the message can be given in any language."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = f"error.{key}", {name: str(v) for name, v in values.items()}

    def __str__(self) -> str:
        return text(self.key, **self.values)

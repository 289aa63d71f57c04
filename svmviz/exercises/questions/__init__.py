"""The question bank. `bank.py` lists the kinds, and `question.py` says what each supplies."""

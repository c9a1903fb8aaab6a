import ask


def test_terminal():
    assert ask.terminal("What is six times seven?") == "It is 42."


def test_headless():
    assert ask.headless("What is six times seven?") == "It is 42."

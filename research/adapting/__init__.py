"""Measures adapting with a real language model, against one plain prompt."""

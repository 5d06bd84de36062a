"""What the language model does for a teacher: adapting a text, questions and meanings."""

"""The language model that the admin has named: its server, its test and what it may cost."""

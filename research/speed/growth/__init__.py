"""How the time of searches and inserts grows with a collection of real-length texts."""

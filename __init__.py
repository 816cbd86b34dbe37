"""By Hand: classical machine learning, worked step by step on your own data."""

"""Stands in for Amazon: matches sentences, holds the dialog state, signs, and answers SMAPI."""

"""Puts one process together, and serves every route on one port."""

"""Compares headwater with real engines on generated queries. docs/types.md describes the method."""

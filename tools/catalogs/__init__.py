"""Scripts that derive the dialects' function catalogs from the engines."""

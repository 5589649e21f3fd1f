"""The modules behind `./dev`. They use the standard library only."""

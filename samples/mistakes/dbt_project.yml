name: mistakes
version: "1.0.0"
profile: mistakes

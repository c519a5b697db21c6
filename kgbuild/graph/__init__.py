"""The neutral property graph that stores and exports see."""

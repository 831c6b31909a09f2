"""Each job from its settings to its files. Only here is the disk written to."""

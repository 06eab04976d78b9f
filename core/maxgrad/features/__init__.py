"""Pictures in, feature vectors out: the backbones, their fast paths and the cache."""

"""From a photo to the likelihoods of each box: load, find, flatten, cut, read."""

"""From a photo to readings: load, find, flatten, cut, read, judge."""

"""The score pad: one page, whose scripts use only the public API. See docs/pads.md."""

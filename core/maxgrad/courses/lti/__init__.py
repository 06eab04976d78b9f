"""A course as an LTI 1.3 tool. `pylti/` speaks the protocol."""

"""The protocol itself, through PyLTI1p3next. Call `require_extra` before importing from here."""

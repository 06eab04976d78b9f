"""Tensors in, indices out. Nothing here does I/O."""

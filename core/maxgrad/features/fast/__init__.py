"""ResNets on a CPU with less arithmetic: Winograd's convolution, or 8-bit integers."""

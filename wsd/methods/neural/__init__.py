"""Evidence from a large pretrained text encoder. `declaration` imports no runtime."""

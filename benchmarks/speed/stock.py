"""The loop that anyone would write with torchvision."""

from pathlib import Path

import torch
from torch.utils.data import DataLoader
from torchvision import transforms
from torchvision.datasets import ImageFolder

from maxgrad.features.models import Models
from maxgrad.settings import load_settings

BATCH = 32
_TRANSFORM = transforms.Compose(
    [
        transforms.Resize((256, 256)),
        transforms.CenterCrop(224),
        transforms.ToTensor(),
        transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
    ]
)


class StockLoop:
    """torchvision's `resnet18` with our weights: loaded and warm, float32, on all cores."""

    def __init__(self) -> None:
        models = Models(load_settings())
        self._device = models.device
        self.network = models.network("resnet18").get_submodule("body").to(self._device)
        with torch.inference_mode():
            self.network(torch.zeros(2, 3, 224, 224, device=self._device))

    def embed(self, folder: Path) -> torch.Tensor:
        loader = DataLoader(ImageFolder(folder, _TRANSFORM), BATCH, num_workers=2)
        with torch.inference_mode():
            return torch.cat([self.network(batch.to(self._device)).cpu() for batch, _ in loader])

"""The reference side of `cargo xtask bench models`: each model as its own page on the hub runs it."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from PIL import Image
from sentence_transformers import SentenceTransformer
from transformers import SiglipModel, SiglipProcessor


def load(
    model_name: str, folder: str, has_images: bool
) -> Callable[[list[str]], torch.Tensor]:
    if model_name == "MiniLm":
        sentences = SentenceTransformer(folder, device="cpu")
        return lambda texts: sentences.encode(texts, convert_to_tensor=True)
    processor, model = (
        SiglipProcessor.from_pretrained(folder, use_fast=False),
        SiglipModel.from_pretrained(folder),
    )

    def pictures(paths: list[str]) -> torch.Tensor:
        images = [Image.open(path).convert("RGB") for path in paths]
        return model.get_image_features(**processor(images=images, return_tensors="pt"))

    def captions(texts: list[str]) -> torch.Tensor:
        return model.get_text_features(
            **processor(text=texts, padding="max_length", return_tensors="pt")
        )

    return pictures if has_images else captions


def main(path: str) -> None:
    torch.set_grad_enabled(False)
    for workload in json.loads(Path(path).read_text()):
        first, *rest = workload["texts"] + workload["images"]
        before_loading = time.process_time()
        encode = load(workload["model"], workload["folder"], bool(workload["images"]))
        encode([first])
        start, before = time.perf_counter(), time.process_time()
        vectors = torch.nn.functional.normalize(encode(rest))
        ms, cpu_ms = (
            1e3 * (time.perf_counter() - start),
            1e3 * (time.process_time() - before),
        )
        first_ms = 1e3 * (before - before_loading)
        print(
            json.dumps(
                {
                    "ms": ms,
                    "cpuMs": cpu_ms,
                    "firstMs": first_ms,
                    "vectors": vectors.tolist(),
                }
            )
        )


if __name__ == "__main__":
    main(sys.argv[1])

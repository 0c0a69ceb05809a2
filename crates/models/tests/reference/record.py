"""Draws the pictures in this folder, and records in figures.json what the reference implementations make of them.

Usage: python record.py MINILM_FOLDER SIGLIP_FOLDER, with sentence-transformers, sentencepiece and Pillow installed.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw
from sentence_transformers import SentenceTransformer
from transformers import SiglipConfig, SiglipModel, SiglipProcessor

HERE = Path(__file__).parent
LONG = " ".join(f"Row {n} of the basket shows a wrong price." for n in range(60))
TEXTS = [
    "The total stays at 0.00 after I tap Save.",
    "",
    " \t\n",
    "Préférences: Größe ändern, İstanbul, ΟΔΟΣ, naïve cafe\u0301",
    "設定画面で保存ボタンが消える 设置 저장 버튼",
    "Crash 💥 when I tap 👍🏽 or 👨\u200d👩\u200d👧",
    "com.example:id/save_button <b>On/Off</b> don't [SEP] 50%",
    "\ufb01le \uff21\uff22 \u00bd\u00a0cup\u200bend \u201cquoted\u201d \u00b4x \u2026\r\nnext\x00line",
    "x" * 150,
    LONG,
]
CROPS = {
    "screen.png": [[20, 250, 160, 290], [0, 0, 3, 2]],
    "screen.jpg": [[10, 40, 170, 200]],
}
N_KEPT = 24
PIXEL_STEP = 499


def draw() -> list[Path]:
    """A made-up screen, in each of the forms that a decoder tells apart."""
    image = Image.new("RGB", (180, 320), "white")
    pen = ImageDraw.Draw(image)
    for y in range(36):
        pen.line([0, y, 180, y], fill=(20, 60 + 3 * y, 200))
    pen.text((8, 10), "Basket", fill="white")
    for row, name in enumerate(["Tea 3.20", "Milk 1.15", "Total 0.00"]):
        pen.ellipse([8, 50 + 40 * row, 30, 72 + 40 * row], fill=(230, 90 * row, 30))
        pen.text((40, 55 + 40 * row), name, fill="black")
    pen.rounded_rectangle([20, 250, 160, 290], 8, fill="green")
    pen.text((75, 264), "Save", fill="white")
    translucent = image.convert("RGBA")
    translucent.putalpha(Image.linear_gradient("L").resize(image.size))
    forms = {
        "screen.png": image,
        "large.png": image.resize((1080, 1920), Image.Resampling.NEAREST).quantize(32),
        "alpha.png": translucent,
        "grey-alpha.png": translucent.convert("LA"),
        "screen.jpg": image,
        "grey.jpg": image.convert("L"),
        "progressive.jpg": image,
    }
    for name, form in forms.items():
        form.save(HERE / name, optimize=True, progressive=name == "progressive.jpg")
    return [HERE / name for name in forms]


def tiny_siglip() -> SiglipModel:
    """SigLIP's design with two narrow layers. `tiny.rs` makes the same weights."""
    size = {
        "hidden_size": 128,
        "intermediate_size": 96,
        "num_attention_heads": 2,
        "num_hidden_layers": 2,
    }
    model = SiglipModel(SiglipConfig(text_config=size, vision_config=size)).eval()
    for name, tensor in model.state_dict().items():
        counts = np.arange(tensor.numel(), dtype=np.uint64) + np.uint64(
            sum(name.encode())
        )
        noise = (counts * counts * np.uint64(2654435761) % np.uint64(65521)).astype(
            np.float32
        ) / 65521 - 0.5
        is_scale = "norm" in name and name.endswith("weight")
        tensor.copy_(torch.from_numpy(noise * 0.25 + is_scale).reshape(tensor.shape))
    return model


def kept(vector: torch.Tensor) -> list[float]:
    return [round(value, 6) for value in (vector / vector.norm())[:N_KEPT].tolist()]


def in_windows(
    ids: list[int], room: int, run: Callable[[list[int]], torch.Tensor]
) -> list[float]:
    """The weighted mean of the reference's vectors for even windows."""
    n = -(-len(ids) // room)
    windows = [ids[i * len(ids) // n : (i + 1) * len(ids) // n] for i in range(n)]
    return kept(
        torch.stack(
            [len(it) * torch.nn.functional.normalize(run(it), dim=0) for it in windows]
        ).sum(0)
    )


def sentences(folder: str) -> list[dict[str, object]]:
    model = SentenceTransformer(folder, device="cpu")

    def run(ids: list[int]) -> torch.Tensor:
        marked = torch.tensor([[101, *ids, 102]])
        return model({"input_ids": marked, "attention_mask": torch.ones_like(marked)})[
            "sentence_embedding"
        ][0]

    figures: list[dict[str, object]] = []
    for text in TEXTS:
        ids = model.tokenizer(text, add_special_tokens=False)["input_ids"]
        vector = (
            in_windows(ids, 254, run)
            if len(ids) > 254
            else kept(model.encode(text, convert_to_tensor=True))
        )
        figures.append({"text": text, "ids": ids, "vector": vector})
    return figures


def captions(processor: SiglipProcessor, model: SiglipModel) -> list[dict[str, object]]:
    def run(ids: list[int]) -> torch.Tensor:
        return model.get_text_features(torch.tensor([ids + [1] * (64 - len(ids))]))[0]

    figures: list[dict[str, object]] = []
    for text in TEXTS:
        ids = processor.tokenizer(text, add_special_tokens=False)["input_ids"]
        whole = processor(
            text=[text], padding="max_length", truncation=True, return_tensors="pt"
        )
        vector = (
            in_windows(ids, 63, run)
            if len(ids) > 63
            else kept(model.get_text_features(**whole)[0])
        )
        figures.append({"text": text, "ids": ids, "vector": vector})
    return figures


def pictures(
    processor: SiglipProcessor, model: SiglipModel, paths: list[Path]
) -> list[dict[str, object]]:
    figures: list[dict[str, object]] = []
    for path in paths:
        for crop in [None, *CROPS.get(path.name, [])]:
            values = processor(
                images=Image.open(path).convert("RGB").crop(crop), return_tensors="pt"
            )["pixel_values"]
            pixels = (
                ((values[0] + 1) * 127.5)
                .round()
                .byte()
                .flatten(1)
                .T[::PIXEL_STEP]
                .flatten()
            )
            vector = kept(model.get_image_features(values)[0])
            figures.append(
                {
                    "file": path.name,
                    "crop": crop,
                    "pixels": bytes(pixels.tolist()).hex(),
                    "vector": vector,
                }
            )
    return figures


def main(minilm: str, siglip: str) -> None:
    torch.set_grad_enabled(False)
    processor, paths, tiny = (
        SiglipProcessor.from_pretrained(siglip),
        draw(),
        tiny_siglip(),
    )
    real = SiglipModel.from_pretrained(siglip)
    figures = {
        "minilm": {"texts": sentences(minilm), "pictures": []},
        "siglip": {
            "texts": captions(processor, real),
            "pictures": pictures(processor, real, paths),
        },
        "tiny": {
            "texts": captions(processor, tiny),
            "pictures": pictures(processor, tiny, paths),
        },
        "tiny_shapes": {
            name: list(tensor.shape) for name, tensor in tiny.state_dict().items()
        },
    }
    text = json.dumps(figures, separators=(",", ":")).replace('},{"', '},\n{"')
    (HERE / "figures.json").write_text(text + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

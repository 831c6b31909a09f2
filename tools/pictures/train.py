"""Train the network: python -m tools.pictures.train EPOCHS EXAMPLES.npz...

This needs PyTorch, which Bitpress itself does not.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from publisher.reading.pictures import network
from publisher.reading.pictures.network import Content

BATCH = 128
LEVELS = 80  # as in examples.py
KINDS = len(Content)


def build():
    layers = []
    for before, after, size in ((2, 20, 5), (20, 40, 3), (40, 64, 3)):
        layers += [nn.Conv2d(before, after, size, 2, size // 2), nn.BatchNorm2d(after), nn.ReLU()]
    dense = [nn.Flatten(), nn.Linear(64 * 4 * 4, 128), nn.ReLU(), nn.Linear(128, KINDS + 4)]
    return nn.Sequential(*layers, *dense).to(memory_format=torch.channels_last)


def varied(pairs):
    """The examples turned, some in negative, and how many quarter turns each was given."""
    parts = (pairs.float() / LEVELS).chunk(4)
    turns = torch.arange(4).repeat_interleave(BATCH // 4)
    pairs = torch.cat([part.rot90(turn, (2, 3)) for turn, part in enumerate(parts)])
    gain = torch.empty(BATCH, 1, 1, 1).uniform_(0.85, 1.15)
    gain[torch.rand(BATCH) < 0.1] *= -1
    return (pairs * gain).contiguous(memory_format=torch.channels_last), turns


def train(model, pairs, contents, epochs):
    steps = len(pairs) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, epochs * steps, pct_start=0.15)
    for epoch in range(epochs):
        total = torch.zeros(2)
        for batch in torch.randperm(len(pairs))[: steps * BATCH].view(steps, BATCH):
            inputs, turns = varied(pairs[batch])
            scores, truth = model(inputs), contents[batch]
            what = cross_entropy(scores[:, :KINDS], truth, ignore_index=-1)
            # A moon may face any way, so only letters and digits say which way is up.
            silent = torch.isin(truth, torch.tensor([Content.EMPTY, Content.SUN, Content.MOON]))
            way = cross_entropy(scores[:, KINDS:], turns.masked_fill(silent, -1), ignore_index=-1)
            optimiser.zero_grad()
            (what + 0.5 * way).backward()
            optimiser.step()
            schedule.step()
            total += torch.stack([what, way]).detach()
        print(f"epoch {epoch + 1}: losses {(total / steps).tolist()}", flush=True)


def weights_of(model):
    """Weights and biases in turn, laid out as network.py wants them: channels last."""
    model.eval()
    for first in (0, 3, 6):
        layer = nn.utils.fuse_conv_bn_eval(model[first], model[first + 1])
        yield from (layer.weight.permute(2, 3, 1, 0), layer.bias)
    yield model[10].weight.view(-1, 64, 4, 4).permute(2, 3, 1, 0).flatten(0, 2)
    yield from (model[10].bias, model[12].weight.T, model[12].bias)


def main(epochs, *files):
    torch.manual_seed(0)
    pairs, contents = (
        torch.from_numpy(np.concatenate([np.load(file)[name] for file in files]))
        for name in ("pairs", "contents")
    )
    model = build()
    train(model, pairs, contents, int(epochs))
    arrays = [array.detach().half().contiguous().numpy() for array in weights_of(model)]
    np.savez_compressed(Path(network.__file__).with_name("network.npz"), *arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])

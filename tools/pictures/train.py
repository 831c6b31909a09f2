"""Train a network: python -m tools.pictures.train squares|words EPOCHS EXAMPLES.npz...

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


def build(channels, outputs):
    layers = []
    for before, after, size in ((channels, 20, 5), (20, 40, 3), (40, 64, 3)):
        layers += [nn.Conv2d(before, after, size, 2, size // 2), nn.BatchNorm2d(after), nn.ReLU()]
    dense = [nn.Flatten(), nn.Linear(64 * 4 * 4, 128), nn.ReLU(), nn.Linear(128, outputs)]
    return nn.Sequential(*layers, *dense).to(memory_format=torch.channels_last)


def varied(pairs):
    """The examples turned and nudged, some in negative, and each one's quarter turns."""
    parts = (pairs.float() / LEVELS).chunk(4)
    turns = torch.arange(4).repeat_interleave(BATCH // 4)
    pairs = torch.cat([part.rot90(turn, (2, 3)) for turn, part in enumerate(parts)])
    x, y = torch.randint(3, (2,)).tolist()
    pairs = nn.functional.pad(pairs, (1, 1, 1, 1), "replicate")[..., y : y + 32, x : x + 32]
    gain = torch.empty(BATCH, 1, 1, 1).uniform_(0.85, 1.15)
    gain[torch.rand(BATCH) < 0.1] *= -1
    return (pairs * gain).contiguous(memory_format=torch.channels_last), turns


def losses(scores, turns, contents):
    """One for each example. Words have no contents."""
    way = cross_entropy(scores[:, -4:], turns, reduction="none")
    if contents is None:
        return way, way
    what = cross_entropy(scores[:, :KINDS], contents, reduction="none")
    telling = torch.isin(contents, torch.tensor([Content.ONE, Content.RING, Content.CROSS]))
    return what + 0.3 * way * telling, what + 0.05 * way * (contents == Content.ONE)


def train(model, inputs, contents, epochs):
    """An example that is already easy is drawn less often, and then counts for more."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    chance = torch.ones(len(inputs))
    for epoch in range(epochs):
        drawn = torch.nonzero(torch.rand(len(inputs)) < chance)[:, 0]
        steps, total = len(drawn) // BATCH, 0
        batches = drawn[torch.randperm(len(drawn))][: steps * BATCH].view(steps, BATCH)
        for step, batch in enumerate(batches):
            done = (epoch + step / steps) / epochs
            optimiser.param_groups[0]["lr"] = 4e-3 * min(done * 30 + 0.01, 1 - done)
            pictures, turns = varied(inputs[batch])
            truth = None if contents is None else contents[batch]
            loss, hardness = losses(model(pictures), turns, truth)
            optimiser.zero_grad()
            ((loss / chance[batch]).sum() / (1 / chance[batch]).sum()).backward()
            optimiser.step()
            total += (hardness.detach() / chance[batch]).sum().item()
            chance[batch] = (0.3 * chance[batch] + 30 * hardness.detach()).clip(0.2, 1)
        print(f"epoch {epoch + 1}: {steps} steps, loss {total / len(inputs):.4f}", flush=True)


def weights_of(model):
    """Weights and biases in turn, laid out as network.py wants them: channels last."""
    model.eval()
    for first in (0, 3, 6):
        layer = nn.utils.fuse_conv_bn_eval(model[first], model[first + 1])
        yield from (layer.weight.permute(2, 3, 1, 0), layer.bias)
    yield model[10].weight.view(-1, 64, 4, 4).permute(2, 3, 1, 0).flatten(0, 2)
    yield from (model[10].bias, model[12].weight.T, model[12].bias)


def main(name, epochs, *files):
    torch.manual_seed(0)
    torch.set_flush_denormal(True)

    def load(key):
        return torch.from_numpy(np.concatenate([np.load(file)[key] for file in files]))

    if name == "squares":
        model, inputs, contents = build(2, KINDS + 4), load("pairs"), load("contents")
    else:
        model, inputs, contents = build(1, 4), load("letters"), None
    train(model, inputs, contents, int(epochs))
    arrays = [array.detach().half().contiguous().numpy() for array in weights_of(model)]
    np.savez_compressed(Path(network.__file__).with_name(f"{name}.npz"), *arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])

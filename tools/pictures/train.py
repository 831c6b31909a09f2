"""Train a network: python -m tools.pictures.train NETWORK EPOCHS EXAMPLES.npz...

It starts from the weights in publisher/reading/pictures, if they are there, and replaces them.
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
from tools.pictures.scenes import LEVELS

BATCH = 128
KINDS = len(Content)


def build(channels, widths, hidden, outputs):
    """The first three convolutions halve the picture, as network.py expects."""
    layers = []
    for number, (before, after) in enumerate(zip((channels, *widths), widths, strict=False)):
        size, stride = 3 if number else 5, 2 if number < 3 else 1
        convolution = nn.Conv2d(before, after, size, stride, size // 2)
        layers += [convolution, nn.BatchNorm2d(after), nn.ReLU()]
    dense = [
        nn.Flatten(),
        nn.Linear(widths[-1] * 16, hidden),
        nn.ReLU(),
        nn.Linear(hidden, outputs),
    ]
    return nn.Sequential(*layers, *dense).to(memory_format=torch.channels_last)


def turned(pictures):
    """A quarter of them by each number of quarter turns, some in negative, and those numbers."""
    parts = (pictures.float() / LEVELS).chunk(4)
    pictures = torch.cat([part.rot90(turn, (2, 3)) for turn, part in enumerate(parts)])
    gain = torch.empty(BATCH, 1, 1, 1).uniform_(0.85, 1.15)
    gain[torch.rand(BATCH) < 0.1] *= -1
    return pictures * gain, torch.arange(4).repeat_interleave(BATCH // 4)


def nudged(pictures):
    x, y = torch.randint(3, (2,)).tolist()
    return nn.functional.pad(pictures, (1, 1, 1, 1), "replicate")[..., y : y + 32, x : x + 32]


# Each of these gives every example's loss, and how hard the example still is.


def words(run, letters):
    pictures, turns = turned(letters)
    way = cross_entropy(run(nudged(pictures)), turns, reduction="none")
    return way, way


def squares(run, pairs, contents):
    pictures, turns = turned(pairs)
    scores = run(nudged(pictures))
    way = cross_entropy(scores[:, KINDS:], turns, reduction="none")
    what = cross_entropy(scores[:, :KINDS], contents, reduction="none")
    telling = torch.isin(contents, torch.tensor([Content.ONE, Content.RING, Content.CROSS]))
    return what + 0.3 * way * telling, what + 0.05 * way * (contents == Content.ONE)


def places(run, views, kinds, offsets):
    if torch.rand(1) < 0.5:
        views, offsets = views.transpose(2, 3), offsets.flip(1)
    pictures, turns = turned(views)
    offsets = torch.view_as_real(torch.view_as_complex(offsets.contiguous()) * (-1j) ** turns)
    scores = run(pictures)
    what = cross_entropy(scores[:, :3], kinds, reduction="none")
    miss = (scores[:, 3:] - network.OFFSET_SCALE * offsets).abs().sum(1)
    return what + 0.3 * miss * (kinds == 1), what


def signs(run, lines, marks):
    """A view's line stays upright, so it may be mirrored but not turned."""
    flips = [axis for axis in (2, 3) if torch.rand(1) < 0.5]
    gain = torch.empty(BATCH, 1, 1, 1).uniform_(0.85, 1.15)
    gain[torch.rand(BATCH) < 0.25] *= -1
    what = cross_entropy(run(nudged(lines.flip(flips) * gain / LEVELS)), marks, reduction="none")
    return what, what


NETWORKS = {  # the losses, the examples' arrays, and the shape
    "squares": (squares, ("pairs", "contents"), (2, (32, 48, 64, 64), 96, KINDS + 4)),
    "signs": (signs, ("lines", "marks"), (1, (16, 32, 48, 48), 64, 4)),
    "words": (words, ("letters",), (1, (24, 48, 64, 48), 64, 4)),
    "places": (places, ("views", "kinds", "offsets"), (1, (16, 32, 48, 48), 64, 3 + 2)),
}


def train(model, losses, examples, epochs, rate):
    """An example that is already easy is drawn less often, and then counts for more."""

    def run(pictures):
        with torch.autocast("cpu", torch.bfloat16):
            return model(pictures.contiguous(memory_format=torch.channels_last)).float()

    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    chance = torch.ones(count := len(examples[0]))
    for epoch in range(epochs):
        drawn = torch.nonzero(torch.rand(count) < chance)[:, 0]
        steps, total = len(drawn) // BATCH, 0
        batches = drawn[torch.randperm(len(drawn))][: steps * BATCH].view(steps, BATCH)
        for step, batch in enumerate(batches):
            done = (epoch + step / steps) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(done * 30 + 0.01, 1 - done)
            loss, hardness = losses(run, *(each[batch] for each in examples))
            optimiser.zero_grad()
            ((loss / chance[batch]).sum() / (1 / chance[batch]).sum()).backward()
            optimiser.step()
            total += (hardness.detach() / chance[batch]).sum().item()
            chance[batch] = (0.3 * chance[batch] + 30 * hardness.detach()).clip(0.2, 1)
        print(f"epoch {epoch + 1}: {steps} steps, loss {total / count:.4f}", flush=True)


def weights_of(model):
    """Weights and biases in turn, laid out as network.py wants them: channels last."""
    *convolutions, _, hidden, _, last = model.eval()
    for convolution, norm in zip(convolutions[::3], convolutions[1::3], strict=True):
        layer = nn.utils.fuse_conv_bn_eval(convolution, norm)
        yield from (layer.weight.permute(2, 3, 1, 0), layer.bias)
    yield hidden.weight.view(hidden.out_features, -1, 4, 4).permute(2, 3, 1, 0).flatten(0, 2)
    yield from (hidden.bias, last.weight.T, last.bias)


@torch.no_grad()
def resume(model, file, sample):
    """The reverse of `weights_of`. Each norm is set to leave the `sample` of inputs as it is."""
    arrays = [torch.from_numpy(array).float() for array in np.load(file).values()]
    *convolutions, _, hidden, _, last = model
    for n, (convolution, norm) in enumerate(
        zip(convolutions[::3], convolutions[1::3], strict=True)
    ):
        convolution.weight.copy_(arrays[2 * n].permute(3, 2, 0, 1))
        convolution.bias.copy_(arrays[2 * n + 1])
        sample = convolution(sample)
        norm.weight.copy_((sample.var((0, 2, 3)) + norm.eps).sqrt())
        norm.bias.copy_(sample.mean((0, 2, 3)))
        sample = sample.relu()
    hidden.weight.copy_(
        arrays[-4].view(4, 4, -1, hidden.out_features).permute(3, 2, 0, 1).flatten(1)
    )
    hidden.bias.copy_(arrays[-3])
    last.weight.copy_(arrays[-2].T)
    last.bias.copy_(arrays[-1])


def main(name, epochs, *files):
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    losses, keys, shape = NETWORKS[name]
    examples = [torch.from_numpy(np.concatenate([np.load(f)[key] for f in files])) for key in keys]
    model, file = build(*shape), Path(network.__file__).with_name(f"{name}.npz")
    if resumed := file.exists():
        resume(model, file, turned(examples[0][torch.randperm(len(examples[0]))[:BATCH]])[0])
    train(model, losses, examples, int(epochs), 1.5e-3 if resumed else 4e-3)
    arrays = [array.detach().half().contiguous().numpy() for array in weights_of(model)]
    np.savez_compressed(file, *arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""What a simulated square can hold. Each mark is a mask, SIDE pixels square, with 255 for ink."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tools.pictures import typefaces

SIDE = 128


def blank():
    return np.zeros((SIDE, SIDE), np.uint8)


def letters(text, file, size, centre=(0.5, 0.5)):
    """`size` and `centre` are shares of the square."""
    image = Image.new("L", (SIDE, SIDE))
    font = typefaces.load(file, round(size * SIDE / 4) * 4)
    baseline = centre[1] * SIDE + 0.35 * font.size
    ImageDraw.Draw(image).text((centre[0] * SIDE, baseline), text, 255, font, anchor="ms")
    return np.asarray(image)


def disc(radius, x=0.5, y=0.5):
    centre = (round(x * SIDE), round(y * SIDE))
    return cv2.circle(blank(), centre, round(radius * SIDE), 255, -1, cv2.LINE_AA)


def outline(mask, weight):
    size = 2 * max(1, round(weight * SIDE)) + 1
    return mask - cv2.erode(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)))


def stroke(mask, points, weight):
    points = np.round(np.asarray(points) * SIDE).astype(np.int32)
    return cv2.polylines(mask, [points], False, 255, max(1, round(weight * SIDE)), cv2.LINE_AA)


def cross(radius, weight):
    low, high = 0.5 - radius, 0.5 + radius
    mask = stroke(blank(), [(low, low), (high, high)], weight)
    return stroke(mask, [(low, high), (high, low)], weight)


def tile(inset, rounding):
    radius = round(rounding * SIDE)
    image = Image.new("L", (SIDE, SIDE))
    box = (inset * SIDE, inset * SIDE, SIDE - 1 - inset * SIDE, SIDE - 1 - inset * SIDE)
    ImageDraw.Draw(image).rounded_rectangle(box, radius, 255)
    return np.asarray(image)


def sun(rng, radius):
    core, weight = radius * rng.uniform(0.42, 0.65), rng.uniform(0.03, 0.07)
    rays, pointed, hollow = rng.choice([8, 8, 8, 10, 12]), rng.random() < 0.4, rng.random() < 0.6
    start = core + rng.choice([0, 0.05, 0.08])
    mask = blank()
    for angle in np.arange(rays) * 2 * np.pi / rays:
        if pointed:
            corners = [(start, angle - 2.2 / rays), (radius, angle), (start, angle + 2.2 / rays)]
            points = [(0.5 + r * np.cos(a), 0.5 + r * np.sin(a)) for r, a in corners]
            cv2.fillPoly(mask, [np.int32(np.array(points) * SIDE)], 255, cv2.LINE_AA)
        else:
            stroke(mask, 0.5 + np.outer([start, radius], [np.cos(angle), np.sin(angle)]), weight)
    return np.maximum(mask, outline(disc(core), weight) if hollow else disc(core))


def moon(rng, radius):
    angle, away = rng.uniform(0, 2 * np.pi), radius * rng.uniform(0.4, 0.75)
    x, y = 0.5 + away * np.cos(angle), 0.5 + away * np.sin(angle)
    mask = cv2.subtract(disc(radius), disc(radius * rng.uniform(0.75, 1), x, y))
    return outline(mask, 0.04) if rng.random() < 0.2 else mask


def blot(rng):
    points = rng.uniform(0.3, 0.7, 2) + rng.normal(0, 0.2, (9, 2))
    return cv2.fillConvexPoly(blank(), cv2.convexHull(np.int32(points * SIDE)), 255)


def speck(rng):
    return disc(rng.uniform(0.01, 0.04), *rng.uniform(0.1, 0.9, 2))


class Hand:
    """One person's writing: strokes that wobble, or now and then a handwriting typeface."""

    def __init__(self, rng, files):
        self.rng = rng
        self.file = files[rng.integers(len(files))] if rng.random() < 0.25 else None
        self.size, self.weight = rng.uniform(0.17, 0.34), rng.uniform(0.025, 0.075)
        self.slant, self.width = rng.uniform(-0.1, 0.3), rng.uniform(0.55, 0.95)
        self.care, self.flag = rng.uniform(0.45, 1.4), rng.choice([0, 0, 0.3, 0.6])

    def write(self, text):
        """One of 0, 1, O, X and @, which is a circle shaded in."""
        rng = self.rng
        if self.file and text != "@":
            mask = letters(text, self.file, 2.6 * self.size)
        else:
            mask = blank()
            for line in self._strokes(text):
                along = np.linspace(0, 1, len(line))[:, None]
                wobble = sum(
                    np.sin(along * waves + rng.uniform(0, 7, 2)) * rng.normal(0, 0.06, 2)
                    for waves in (4, 9)
                )
                stroke(mask, 0.5 + self.size * (line + self.care * wobble), self.weight)
        matrix = np.diag(rng.normal(1, 0.09 * self.care, 2))
        matrix[0, 1] = -self.slant + rng.normal(0, 0.1 * self.care)
        matrix[1, 0] = rng.normal(0, 0.08 * self.care)
        shift = SIDE * (0.5 - matrix.sum(1) / 2 + rng.normal(0, 0.05 * self.care, 2))
        mask = cv2.warpAffine(mask, np.column_stack([matrix, shift]), (SIDE, SIDE))
        pressure = cv2.resize(rng.uniform(0.65, 1.1, (4, 4)), (SIDE, SIDE)).clip(0, 1)
        return (mask * pressure).astype(np.uint8)

    def _strokes(self, text):
        if text == "1":
            flag = [np.linspace((-self.flag, self.flag - 1), (0, -1), 3)] if self.flag else []
            return [np.vstack([*flag, np.linspace((0, -1), (0, 1), 12)])]
        if text == "X":
            return [np.linspace((x, -0.9), (-x, 0.9), 10) for x in (-0.8, 0.8)]
        turns = 5 if text == "@" else self.rng.uniform(0.92, 1.15)
        angles = self.rng.normal(-1.3, 0.4) - np.linspace(0, 2 * np.pi * turns, int(24 * turns))
        radius = np.linspace(1, 0.1 if text == "@" else self.rng.uniform(0.8, 1.1), len(angles))
        return [np.column_stack([self.width * np.cos(angles), np.sin(angles)]) * radius[:, None]]

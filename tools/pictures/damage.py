"""What a scanner, a camera or a screen does to a page.

Each function gives the pixels, and a function from points on the page to points in them.
"""

import cv2
import numpy as np


def screenshot(rng, page):
    """Exact, or enlarged or reduced by a browser, and now and then saved as a JPEG."""
    scale = rng.uniform(0.75, 1.5) if rng.random() < 0.4 else 1
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    pixels = cv2.resize(page, None, fx=scale, fy=scale, interpolation=method)
    if rng.random() < 0.2:
        pixels = _jpeg(pixels, rng.integers(60, 95))
    return pixels, lambda points: (points + 0.5) * scale - 0.5


def scan(rng, page, pitch):
    page = _show_through(rng, page)
    pixels, where = _view(rng, page, tilt=5, keystone=0, bend=0, desk=page[0, 0].tolist())
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, max(0.5, 0.025 * pitch)))
    pixels = _noisy(rng, pixels, np.float32(rng.uniform(0.85, 1.05)), rng.uniform(1, 7))
    if rng.random() < 0.1:  # a black and white scan, with its threshold set to keep the lines
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        if (paper := np.median(grey)) > 200 and _is_black_on_white(page):
            return cv2.cvtColor(np.uint8(grey > paper - 45) * 255, cv2.COLOR_GRAY2RGB), where
    return _jpeg(pixels, rng.integers(45, 95)), where


def photo(rng, page, pitch):
    page = _show_through(rng, page)
    bend = pitch * rng.uniform(0, 0.25) * min(1, min(page.shape[:2]) / pitch / 14)
    desk = (rng.uniform(30, 200) * rng.uniform(0.7, 1, 3)).tolist()
    pixels, where = _view(rng, page, tilt=20, keystone=0.08, bend=bend, desk=desk)
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, max(0.7, 0.04 * pitch)))
    if rng.random() < 0.2:  # a shaking hand
        shake = np.ones((1, max(2, round(pitch * rng.uniform(0.03, 0.1)))))
        pixels = cv2.filter2D(pixels, -1, (shake if rng.random() < 0.5 else shake.T) / shake.size)
    light = _light(rng, pixels.shape)
    return _jpeg(_noisy(rng, pixels, light, rng.uniform(1, 6)), rng.integers(50, 92)), where


def _is_black_on_white(page):
    """Whether a threshold would keep all that is printed: no tints, greys or pencil."""
    grey = page[..., 1]
    return ((grey > 90) & (grey < 238)).sum() < (grey <= 90).sum()


def _show_through(rng, page):
    if rng.random() > 0.25:
        return page
    return with_back(page, page[:, ::-1], rng.integers(5, 60, 2), rng.uniform(0.03, 0.1))


def with_back(page, back, shift, share):
    """The leaf's other side shows through, moved down and right by `shift` pixels."""
    back = cv2.blur(np.roll(back, shift, (0, 1)), (3, 3))
    return cv2.addWeighted(page, 1 - share, back, share, 0)


def _view(rng, page, tilt, keystone, bend, desk):
    size = np.array(page.shape[1::-1])
    waves, phases = rng.uniform(-5, 5, (2, 2)) / size, rng.uniform(0, 7, 2)

    def bent(points):
        return bend * np.sin(points @ waves.T + phases)

    if bend:
        coarse = np.dstack(np.meshgrid(*((np.arange(24) + 0.5) * side / 24 for side in size)))
        dx, dy = cv2.split(cv2.resize(np.float32(bent(coarse)), size.tolist()))
        xs, ys = (np.arange(side, dtype=np.float32) for side in size)
        page = cv2.remap(page, xs - dx, ys[:, None] - dy, 1, borderMode=cv2.BORDER_REPLICATE)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    angle = np.radians(rng.uniform(-tilt, tilt))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    moved = (corners + rng.uniform(-keystone, keystone, (4, 2)) * size.min()) @ turn
    moved -= moved.min(0)
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(moved))
    pixels = cv2.warpPerspective(page, matrix, moved.max(0).astype(int).tolist(), borderValue=desk)

    def where(points):
        return cv2.perspectiveTransform((points + bent(points + bent(points)))[None], matrix)[0]

    return pixels, where


def _light(rng, shape):
    """An uneven lamp of some colour, and mostly the edge of a shadow."""
    xs, ys = np.meshgrid(*[np.linspace(-1, 1, 96)] * 2)
    light = rng.uniform(0.65, 0.95) + rng.uniform(-0.1, 0.1) * xs + rng.uniform(-0.1, 0.1) * ys
    if rng.random() < 0.7:
        angle = rng.uniform(0, 7)
        beyond = xs * np.cos(angle) + ys * np.sin(angle) + rng.uniform(-0.5, 0.5)
        light *= 1 - rng.uniform(0.1, 0.28) * (1 + np.tanh(beyond / rng.uniform(0.02, 0.25)))
    return cv2.resize(np.float32(light[..., None] * rng.uniform(0.9, 1.05, 3)), shape[1::-1])


def _noisy(rng, pixels, light, amount):
    grain = rng.standard_normal((211, 223), np.float32) * np.float32(amount)
    grain = cv2.copyMakeBorder(grain, 0, pixels.shape[0], 0, pixels.shape[1], cv2.BORDER_WRAP)
    grain = cv2.cvtColor(grain[: pixels.shape[0], : pixels.shape[1]], cv2.COLOR_GRAY2RGB)
    return cv2.add(pixels * light, grain, dtype=cv2.CV_8U)


def _jpeg(pixels, quality):
    data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(quality)])[1]
    return cv2.imdecode(data, cv2.IMREAD_COLOR)

// Pixels that the tracks are painted into. A frame can have 100,000 boxes, which a canvas would draw too slowly.

export class Raster {
  width = 0;
  height = 0;
  pixels = new Int32Array();

  #image = new ImageData(1, 1);
  #canvas = document.createElement("canvas");

  /** @param {number} width @param {number} height @param {number} background */
  clear(width, height, background) {
    if (width !== this.width || height !== this.height) {
      Object.assign(this, { width, height });
      Object.assign(this.#canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.pixels = new Int32Array(this.#image.data.buffer);
    }
    this.pixels.fill(background);
  }

  /** Right and bottom are not included. Only top and bottom may lie outside.
   * @param {number} left @param {number} right @param {number} top @param {number} bottom @param {number} pixel */
  box(left, right, top, bottom, pixel) {
    const { pixels, width } = this;
    const end = Math.min(bottom, this.height) * width;
    for (let line = Math.max(top, 0) * width; line < end; line += width) {
      if (right - left > 16) pixels.fill(pixel, line + left, line + right);
      else for (let x = left; x < right; x++) pixels[line + x] = pixel;
    }
  }

  /** Copies part of line `top` to those below it.
   * @param {number} left @param {number} right @param {number} top @param {number} bottom */
  repeat(left, right, top, bottom) {
    for (let y = top + 1; y < Math.min(bottom, this.height); y++) {
      this.pixels.copyWithin(y * this.width + left, top * this.width + left, top * this.width + right);
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y */
  show(context, x, y) {
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#canvas, x, y);
  }
}

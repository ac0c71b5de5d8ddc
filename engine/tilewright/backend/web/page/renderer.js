// Draws a frame's quads with WebGL2, in one call, and one more for each batch.

import { withBytes } from "./bytes.js";

const [QUAD_BYTES, OF_A_QUAD, COLUMNS] = [80, 5, 3];

export class Renderer {
  /** `restored` is called when a lost context is back, with an empty atlas. */
  constructor(canvas, gl, restored) {
    this.canvas = canvas;
    this.gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.start(...this.sources);
      restored();
    });
  }

  start(vertex, fragment) {
    const gl = this.gl;
    this.sources = [vertex, fragment];
    this.side = 0;
    if (gl.isContextLost()) return;
    const program = gl.createProgram();
    for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    this.viewport = gl.getUniformLocation(program, "viewport");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    this.spread = gl.getUniformLocation(program, "spread");
    for (let location = 0; location < OF_A_QUAD + COLUMNS; location++) gl.vertexAttribDivisor(location, 1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  upload(side, x, y, width, height, image) {
    const gl = this.gl;
    if (side !== this.side) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    this.side = side;
    // With a clear rim, since an emptied atlas keeps its texture, and filtering would reach what lay there.
    const rimmed = new Uint8Array(4 * (width + 2) * (height + 2));
    withBytes(image, (bytes) => {
      for (let row = 0; row < height; row++) {
        rimmed.set(bytes.subarray(4 * width * row, 4 * width * (row + 1)), 4 * ((width + 2) * (row + 1) + 1));
      }
    });
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x - 1, y - 1, width + 2, height + 2, gl.RGBA, gl.UNSIGNED_BYTE, rimmed);
  }

  /** `data` is `length` bytes of quads, and then the columns of each batch. */
  draw(data, length, batches, width, height, red, green, blue) {
    const { gl, canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const background = `rgb(${255 * red} ${255 * green} ${255 * blue})`;
    if (background !== this.background) document.body.style.background = this.background = background;
    gl.viewport(0, 0, width, height);
    gl.uniform2f(this.viewport, width, height);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    withBytes(data, (bytes) => gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.DYNAMIC_DRAW));
    let [drawn, columns] = [0, length];
    for (const [after, quad, spread, [x, y, wide, tall], size] of JSON.parse(batches)) {
      this.drawQuads(drawn, after);
      this.use(spread);
      for (let at = 0; at < OF_A_QUAD; at++) gl.vertexAttrib4fv(at, quad.slice(4 * at, 4 * at + 4));
      for (const [at, kind] of [gl.FLOAT, gl.FLOAT, gl.INT].entries()) {
        gl.vertexAttribPointer(OF_A_QUAD + at, 1, kind, false, 0, columns + at * size);
      }
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(x, height - y - tall, Math.max(0, wide), Math.max(0, tall));
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, size / 4);
      gl.disable(gl.SCISSOR_TEST);
      [drawn, columns] = [after, columns + COLUMNS * size];
    }
    this.drawQuads(drawn, length);
  }

  drawQuads(start, end) {
    const gl = this.gl;
    if (start === end) return;
    this.use();
    for (let at = 0; at < OF_A_QUAD; at++) gl.vertexAttribPointer(at, 4, gl.FLOAT, false, QUAD_BYTES, start + 16 * at);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, (end - start) / QUAD_BYTES);
  }

  /** The attributes of a batch with this spread, or with none those of quads. */
  use(spread) {
    const gl = this.gl;
    gl.uniform3fv(this.spread, spread ?? [0, 0, 0]);
    for (let at = 0; at < OF_A_QUAD + COLUMNS; at++) {
      if (at >= OF_A_QUAD === !!spread) gl.enableVertexAttribArray(at);
      else gl.disableVertexAttribArray(at);
    }
  }
}

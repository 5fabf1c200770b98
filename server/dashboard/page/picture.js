// Shows a picture that the dashboard draws, at the size of its frame.

// Pixels. A frame that changes by less keeps its picture.
const GRAIN = 8;

// The old picture stays until the new one is ready, and one is fetched at a time.
export async function showPicture(frame, path, description) {
  frame.wanted = path;
  if (!path) return frame.replaceChildren();
  if (frame.isLoading || !frame.clientWidth) return;
  // On a narrow page the frame takes the picture's height, and the style says what to ask for.
  const height = Number(getComputedStyle(frame).getPropertyValue("--panel-height")) || frame.clientHeight;
  const size = [frame.clientWidth, height].map((each) => Math.floor(each / GRAIN) * GRAIN);
  const source = `${path}&size=${size.join("x")}`;
  if (frame.firstChild?.getAttribute("src") === source) return;
  const image = Object.assign(new Image(), { src: source, alt: description });
  frame.isLoading = true;
  const isSound = await image.decode().then(() => true, () => false);
  frame.isLoading = false;
  if (isSound && frame.wanted) frame.replaceChildren(image);
}

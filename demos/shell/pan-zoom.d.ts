export interface CameraLimits {
  zoomRange?: [number, number];
  bounded?: boolean;
}

export interface PanZoom {
  camera: { x: number; y: number; zoom: number };
  pointer: { x: number; y: number; down: boolean } | null;
  reset(): void;
}

export function panZoom(
  canvas: HTMLCanvasElement,
  limits: CameraLimits,
  onChange: (camera: PanZoom["camera"]) => void,
): PanZoom;

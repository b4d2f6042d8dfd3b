import type { LaunchOptions, PlaywrightTestConfig } from '@playwright/test'
import { findChromium } from './find-chromium.js'

/** How far a pixel may stray, on Playwright's scale of 0 to 1: about 4/255. Its default of 0.2 lets a recoloured light pass. */
const PIXEL_THRESHOLD = 0.015
/** Pixels that may stray further, because processors round a few triangle edges differently. */
const STRAY_PIXELS = 24
/** Software rendering compiles shaders slowly, in milliseconds. */
const TEST_TIMEOUT = 120_000

/**
 * A full Chromium starts a process to draw the toolbar of each window, even when headless, at about a second a test.
 * It also readies a spare renderer that no test uses. The flag that stops these replaces Playwright's own, so the
 * later rows name the features that it turns off.
 */
const UNWANTED_FEATURES = [
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton',
  'SpareRendererForSitePerProcess',
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,SuppressFullscreenFromUnfocusedView',
  'HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect',
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
]

export const tolerance = { threshold: PIXEL_THRESHOLD, maxDiffPixels: STRAY_PIXELS }

/** Launches a Chromium that draws the same pixels on every machine: no GPU, no font hinting, no colour profile. */
export function launchOptions(): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--force-color-profile=srgb',
      '--font-render-hinting=none',
      '--disable-lcd-text',
      `--disable-features=${UNWANTED_FEATURES.join()}`,
      '--disable-font-subpixel-positioning',
    ],
  }
}

/** Playwright settings for games. Pass it first: `defineConfig(gameConfig(), { ...yours })`. */
export function gameConfig(): PlaywrightTestConfig {
  return {
    // Shards split by test rather than by file.
    fullyParallel: true,
    // SwiftShader already uses every core.
    workers: 1,
    timeout: TEST_TIMEOUT,
    snapshotPathTemplate: '{testDir}/baselines/{arg}{ext}',
    // By default a missing baseline is written, and the next run passes with a picture nobody looked at.
    updateSnapshots: 'none',
    expect: { toMatchSnapshot: tolerance, toHaveScreenshot: tolerance },
    use: { viewport: { width: 640, height: 360 }, deviceScaleFactor: 1, launchOptions: launchOptions() },
  }
}

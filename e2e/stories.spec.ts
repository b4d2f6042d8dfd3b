import { testStories } from '../entries/playwright.js'
import { test } from './harness/index.js'

testStories({ storybook: process.env.FOOTLIGHT_STORYBOOK, test })

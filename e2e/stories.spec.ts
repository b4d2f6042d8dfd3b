import { testStories } from '../entries/playwright.js'

testStories({ storybook: process.env.FOOTLIGHT_STORYBOOK })

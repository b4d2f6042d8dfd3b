<?xml version="1.0" encoding="UTF-8"?>
<!-- A cloister at night. cloister.scene is the same scene. -->
<level version="1" name="cloister">
  <Actor model="models/floor.x" material.tiling="8" material.roughness="0.3"/>
  <Actor model="models/arcade.x" position="0 0 -6"/>
  <Actor model="models/arcade.x" position="-6 0 0" rotation="0 90 0"/>
  <Actor model="models/arcade.x" position="6 0 0" rotation="0 -90 0"/>
  <Actor model="models/well.x" position="0 0 -1" rotation="0 20 0"/>
  <Actor model="models/barrel.x" position="3.7 0 -3.9"/>
  <Actor model="models/barrel.x" position="4.4 0 -3" rotation="0 40 0" scale="0.8"/>
  <Actor model="models/barrel.x" position="-4.2 0 -2.4" rotation="0 70 0"/>
  <Actor model="models/lamp.x" position="-1.5 2.6 -6"/>
  <Actor model="models/lamp.x" position="4.5 2.6 -6"/>
  <Actor model="models/lamp.x" position="-6 2.6 -1.5"/>

  <Light type="ambient" intensity="0.314" color="#829be1"/>
  <Light position="5 13 8" range="40" decay="0" shadow="true" intensity="1.319" color="#96b4ff"/>
  <Light position="-1.5 2.25 -6" range="9" decay="0" shadow="true" intensity="3.456" color="#ffaf5f"/>
  <Light position="4.5 2.25 -6" range="9" decay="0" shadow="true" intensity="3.456" color="#ffaf5f"/>
  <Light position="-6 2.25 -1.5" range="9" decay="0" shadow="true" intensity="3.456" color="#ffaf5f"/>
</level>

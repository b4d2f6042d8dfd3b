<?xml version="1.0" encoding="UTF-8"?>
<level version="1" name="yard">
  <Actor name="skyline" static="true" model="models/skyline.gltf"/>
  <Exit position="0 0 17.5"/>

  <NavMesh>
    <Actor name="walls" static="true" model="models/yard.gltf" body="world"/>
    <Actor name="well" static="true" model="models/well.gltf" position="-4 0 2.5" rotation="0 25 0" body="cylinder"/>

    <!-- The dark way on the west is through the stable. On the east it is from cover to cover. -->
    <Actor name="cart" static="true" model="models/cart.gltf" position="6.6 0 7.5" rotation="0 -35 0" body="box"/>
    <Actor static="true" shape="box" size="1.4" position="9.6 0.7 2" rotation="0 10 0" body="box" material.map="models/crate.jpg"/>
    <Actor static="true" shape="box" size="1.4" position="9.4 0.7 0.4" body="box" material.map="models/crate.jpg"/>
    <Actor static="true" shape="box" size="1" position="9.5 1.9 1.2" rotation="0 30 0" body="box" material.map="models/crate.jpg"/>
    <Actor static="true" shape="box" size="1.4" position="9.4 0.7 -4.5" rotation="0 -15 0" body="box" material.map="models/crate.jpg"/>
    <Actor static="true" model="models/barrel.gltf" position="9 0 -3.1" body="cylinder"/>
    <Actor static="true" model="models/barrel.gltf" position="-4.3 0 9.2" body="cylinder"/>
    <Actor static="true" model="models/barrel.gltf" position="-5.2 0 9.6" body="cylinder"/>
    <Actor static="true" model="models/barrel.gltf" position="-5 0 8.6" body="cylinder"/>
    <Actor static="true" model="models/barrel.gltf" position="-7.6 0 -5.6" body="cylinder"/>
    <Actor static="true" model="models/barrel.gltf" position="-8.4 0 -5.2" body="cylinder"/>

    <Torch name="yard-brazier" kind="brazier" position="2.8 0 7.6"/>
    <Torch name="west-brazier" kind="brazier" position="-3.2 0 -8"/>
    <Torch name="east-brazier" kind="brazier" position="3.2 0 -8"/>
    <Torch name="stable-torch" position="-9.47 2.1 3" rotation="0 90 0"/>
    <Torch name="wall-torch" position="13 2.2 -2" rotation="0 -90 0"/>
    <Torch name="porch-torch" position="1.5 2.2 -14"/>
    <Torch name="gate-torch" position="-8 2.2 18" rotation="0 180 0"/>

    <!-- One walks round the well. The other passes the door, and leaves it unwatched from the east end of his beat. -->
    <Guard name="watchman" patrol="1.2 0 6; -7 0 5.5; -7 0 -1.5; 5 0 -1.5; 5 0 4"/>
    <Guard name="sentry" patrol="-1.5 0 -6; 7 0 -6"/>
  </NavMesh>

  <Crate name="gate-crate" position="-3.2 0.3 9.8"/>
  <Crate name="stable-crate" position="-12.3 0.3 -3"/>
  <Crate name="cart-crate" position="10.8 0.3 4"/>
</level>

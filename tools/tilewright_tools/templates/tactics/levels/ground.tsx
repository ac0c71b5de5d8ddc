<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="28" tileheight="32" spacing="2" margin="1" tilecount="8" columns="8">
 <image source="../art/ground.png" width="240" height="34"/>
 <tile id="3" type="forest"/>
 <tile id="4" type="mountain"/>
 <tile id="5" type="water"/>
</tileset>

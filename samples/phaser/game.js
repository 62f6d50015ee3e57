// Walks with the arrow keys, from where the map says to start.
const SPEED = 2;

class Island extends Phaser.Scene {
    // The sheet's rows face north, north-east, east, south-east and south.
    row = 4;

    preload() {
        this.load.tilemapTiledJSON("island", "baked/island.tmj");
        this.load.image("terrain-sheet", "baked/terrain-sheet.png");
        this.load.spritesheet("walker", "baked/walker.png", {frameWidth: 32, frameHeight: 48});
    }

    create() {
        const map = this.make.tilemap({key: "island"});
        const ground = map.createLayer("ground", map.addTilesetImage("terrain-sheet"));
        this.matter.world.convertTilemapLayer(ground.setCollisionFromCollisionGroup());
        const start = map.findObject("objects", object => object.type === "start");
        this.hero = this.matter.add.sprite(start.x + start.width / 2, start.y + start.height / 2, "walker");
        this.hero.setCircle(6).setOrigin(0.5, 0.875).setFixedRotation().setFriction(0);
        this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(this.hero, true);
        this.keys = this.input.keyboard.createCursorKeys();
    }

    update(time) {
        const {left, right, up, down} = this.keys;
        const way = new Phaser.Math.Vector2(right.isDown - left.isDown, down.isDown - up.isDown).setLength(SPEED);
        this.hero.setVelocity(way.x, way.y);
        const walks = way.length() > 0;
        if (walks) {
            this.row = Math.round(Math.abs(Math.atan2(way.x, -way.y)) / (Math.PI / 4));
            this.hero.setFlipX(way.x < 0);
        }
        this.hero.setFrame(26 * this.row + (walks ? 6 + Math.floor(time / 100) % 6 : 0));
    }
}

const game = new Phaser.Game({
    width: 640, height: 360, zoom: 2, pixelArt: true, scene: Island,
    physics: {default: "matter", matter: {gravity: {y: 0}}},
});

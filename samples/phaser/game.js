// Walks with the arrow keys, from where the map says to start.
const SPEED = 2;
const FACINGS = ["n", "ne", "e", "se", "s"];

class Island extends Phaser.Scene {
    facing = "s";

    preload() {
        this.load.tilemapTiledJSON("island", "baked/island.tmj");
        this.load.image("terrain-sheet", "baked/terrain-sheet.png");
        // The animations know the texture by its file's name.
        this.load.atlas("hero.atlas", "baked/hero.atlas.png", "baked/hero.atlas.json");
        this.load.animation("hero", "baked/hero.atlas.json");
    }

    create() {
        const map = this.make.tilemap({key: "island"});
        const ground = map.createLayer("ground", map.addTilesetImage("terrain-sheet"));
        this.matter.world.convertTilemapLayer(ground.setCollisionFromCollisionGroup());
        const start = map.findObject("objects", object => object.type === "start");
        this.hero = this.matter.add.sprite(start.x + start.width / 2, start.y + start.height / 2, "hero.atlas");
        this.hero.setCircle(6).setFixedRotation().setFriction(0);
        this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(this.hero, true);
        this.keys = this.input.keyboard.createCursorKeys();
    }

    update() {
        const {left, right, up, down} = this.keys;
        const way = new Phaser.Math.Vector2(right.isDown - left.isDown, down.isDown - up.isDown).setLength(SPEED);
        this.hero.setVelocity(way.x, way.y);
        const walks = way.length() > 0;
        if (walks) {
            this.facing = FACINGS[Math.round(Math.abs(Math.atan2(way.x, -way.y)) / (Math.PI / 4))];
            this.hero.setFlipX(way.x < 0);
        }
        this.hero.play(`${walks ? "walk" : "stand"}_${this.facing}`, true);
    }
}

const game = new Phaser.Game({
    width: 640, height: 360, zoom: 2, pixelArt: true, scene: Island,
    physics: {default: "matter", matter: {gravity: {y: 0}}},
});

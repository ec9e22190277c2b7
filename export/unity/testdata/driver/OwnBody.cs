using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // Stands for a game's own controller. It has its own numbers, knows only what it can stand on and what
    // the level tells anyone, and shows itself in floats, so the level must supply the rules and bear the rounding.
    sealed class OwnBody : SurefootBody
    {
        // What it pays no heed to: "profile", "carry" or "pause".
        public string ignores = "";

        World world;
        Stage stage;
        State state;
        Body numbers;
        Player profile;
        // Each door has a key of its own, which is taken when the door's object is deactivated.
        SurefootThing[] doors;
        bool[] opened;

        public void Build(LevelFile file, SurefootLevel level)
        {
            Shape[] terrain = file.level.shapes.Where(s => s.Blocks || s.kind == "ladder").ToArray();
            Shape[] keys = terrain.Where(s => s.kind == "door").Select(s => new Shape { id = s.key = s.id, kind = "item", points = s.points }).ToArray();
            file.level.shapes = keys.Concat(terrain).ToArray();
            file.level.encounters = new Encounter[0];
            file.certificate = new Certificate();
            doors = keys.Select(key => level.GetComponentsInChildren<SurefootThing>().Single(thing => thing.id == key.id)).ToArray();
            opened = new bool[file.level.shapes.Length];
            world = new World(file);
            stage = new Stage(world, opened);
            numbers = world.Body;
            profile = level.Player;
        }

        public override Vector2 Feet => Level.transform.TransformPoint(new Vector2(Scaled(Units.Pixels(state.X)), Scaled(Units.Pixels(state.Y))));

        public override Vector2 Velocity => new Vector2(Scaled(numbers.PixelsPerSecond(state.VX)), Scaled(numbers.PixelsPerSecond(state.VY)));

        public override bool Grounded => state.Stands;

        public override void Place(Vector2 feet, Vector2 velocity)
        {
            MindDoors();
            Vector2 local = Level.transform.InverseTransformPoint(feet);
            double scale = Level.PixelsPerUnit;
            Sighting wanted = Sighting.Of(numbers, new Vec(Units.Fixed(local.x * scale), Units.Fixed(local.y * scale)), velocity.x * scale, velocity.y * scale, false);
            if (stage.TryPlace(ref state, wanted)) state.AirJumps = numbers.Profile.air_jumps;
        }

        float Scaled(double pixels) => (float)(pixels / Level.PixelsPerUnit);

        void FixedUpdate()
        {
            if (Paused && ignores != "pause") return;
            MindDoors();
            if (Level.Profile != profile && ignores != "profile")
            {
                state.AirJumps += Level.Profile.air_jumps - profile.air_jumps;
                numbers = new Body(profile = Level.Profile);
            }
            Vec from = state.Feet;
            long clock = Level.Clock + 1;
            if (ignores != "carry") stage.Carry(ref state, clock);
            stage.Move(ref state, Held, numbers);
            stage.Board(ref state, from, clock);
            if (state.Stands || state.Climbing) state.AirJumps = numbers.Profile.air_jumps;
            stage.Wrap(ref state);
        }

        void MindDoors()
        {
            for (int i = 0; i < doors.Length; i++)
            {
                if (opened[i] != doors[i].gameObject.activeSelf) continue;
                opened[i] = !opened[i];
                stage = stage.Next(opened, ref state);
            }
        }
    }
}

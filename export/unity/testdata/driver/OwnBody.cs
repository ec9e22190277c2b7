using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // Stands for a game's own controller. It has its own numbers, knows only what it can stand
    // on, and shows itself in floats, so the level must supply the rules and bear the rounding.
    sealed class OwnBody : SurefootBody
    {
        Run run;

        public void Build(LevelFile file)
        {
            file.level.shapes = file.level.shapes.Where(s => s.kind == "solid" || s.kind == "one_way" || s.kind == "ladder").ToArray();
            file.level.goals = new Box[0];
            run = new Run(new World(file));
        }

        public override Vector2 Feet => Level.transform.TransformPoint(new Vector2(Scaled(Units.Pixels(run.State.X)), Scaled(Units.Pixels(run.State.Y))));

        public override Vector2 Velocity => new Vector2(Scaled(run.World.Body.PixelsPerSecond(run.State.VX)), Scaled(run.World.Body.PixelsPerSecond(run.State.VY)));

        public override bool Grounded => run.State.Grounded;

        public override void Place(Vector2 feet, Vector2 velocity)
        {
            Vector2 local = Level.transform.InverseTransformPoint(feet);
            double scale = Level.PixelsPerUnit;
            run.TryPlace(Sighting.Of(run.World.Body, new Vec(Units.Fixed(local.x * scale), Units.Fixed(local.y * scale)), velocity.x * scale, velocity.y * scale, false));
        }

        float Scaled(double pixels) => (float)(pixels / Level.PixelsPerUnit);

        void FixedUpdate() => run.Step(Held);
    }
}

using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // Puts the objects of a level's moving shapes where the model has them.
    sealed class Scenery
    {
        readonly SurefootLevel level;
        // The shapes that move, in the file's order, which is also that of the adversaries among them.
        readonly int[] moving;
        readonly Rigidbody2D[] bodies;

        public Scenery(SurefootLevel level)
        {
            this.level = level;
            moving = Enumerable.Range(0, level.things.Length).Where(i => level.World.Tracks[i] != null).ToArray();
            bodies = moving.Select(i => level.things[i] != null ? level.things[i].GetComponent<Rigidbody2D>() : null).ToArray();
        }

        // Puts everything where it is when the level begins.
        public void Reset()
        {
            for (int i = 0; i < moving.Length; i++)
            {
                if (bodies[i] == null) continue;
                Track track = level.World.Tracks[moving[i]];
                SurefootThing thing = level.things[moving[i]];
                Vector2 position = Where(thing, track.Roams ? new Vec() : track.Offset(0));
                thing.transform.position = new Vector3(position.x, position.y, thing.transform.position.z);
                bodies[i].position = position;
            }
            Halt();
        }

        // Has the coming physics step make the moves of the tick that ends at a clock. With no run, adversaries keep still.
        public void Move(long clock, Run run)
        {
            for (int i = 0, foe = -1; i < moving.Length; i++)
            {
                Track track = level.World.Tracks[moving[i]];
                if (track.Roams) foe++;
                // The game may have destroyed it.
                if (bodies[i] == null || (track.Roams && run == null)) continue;
                Vec from = track.Roams ? new Vec(run.Foes[foe], 0) : track.Offset(clock - 1);
                Vec to = track.Roams ? new Vec(track.Roam(from.X, run.Wills[foe], clock), 0) : track.Offset(clock);
                SurefootThing thing = level.things[moving[i]];
                thing.Velocity = level.VelocityOf(to.Minus(from));
                if (thing.gameObject.activeSelf) bodies[i].MovePosition(Where(thing, to));
            }
        }

        public void Halt()
        {
            foreach (int shape in moving)
                if (level.things[shape] != null) level.things[shape].Velocity = Vector2.zero;
        }

        Vector2 Where(SurefootThing thing, Vec offset) => level.transform.TransformPoint(thing.home + level.ToLocal(offset));
    }
}

using System;

namespace Surefoot
{
    // What can be seen of any body at the end of a tick, whoever moves it.
    struct Sighting
    {
        public Vec Feet;
        public long VX, VY;
        public bool Grounded;

        public bool AtRest => Grounded && VX == 0;

        public static Sighting Of(State s) => new Sighting { Feet = s.Feet, VX = s.VX, VY = s.VY, Grounded = s.Stands };

        // An engine's floats come only near to rest and to full speed, and guards wait for exactly those.
        public static Sighting Of(Body body, Vec feet, double vx, double vy, bool grounded)
        {
            long speed = body.Speed(vx), noise = body.Run / 2000;
            if (Math.Abs(speed) <= noise) speed = 0;
            if (Math.Abs(Math.Abs(speed) - body.Run) <= noise) speed = Math.Sign(speed) * body.Run;
            return new Sighting { Feet = feet, VX = speed, VY = body.Speed(vy), Grounded = grounded };
        }
    }
}

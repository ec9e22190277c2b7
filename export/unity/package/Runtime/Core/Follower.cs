using System;

namespace Surefoot
{
    [Serializable]
    sealed class CameraFigures
    {
        public double view_width = 0, view_height = 0, top_speed = 0;

        public bool Given => view_width > 0 && view_height > 0;
    }

    // The camera of a certificate. After each tick it moves toward the body, by up to its speed along each axis.
    sealed class Follower
    {
        // How far the body's middle is from the view's.
        public Vec Lag { get; private set; }

        readonly long speed;
        readonly Vec room;

        public Follower(CameraFigures camera, Player player)
        {
            speed = Units.DivRound(Units.Fixed(camera.top_speed), player.tick_rate);
            room = new Vec(Units.Fixed(camera.view_width - player.width) / 2, Units.Fixed(camera.view_height - player.height) / 2);
        }

        public void Follow(Vec move) => Lag = new Vec(Closer(Lag.X + move.X, room.X), Closer(Lag.Y + move.Y, room.Y));

        // The proof says that the limit is never met. It is there for a game that moves the player itself.
        long Closer(long lag, long limit) => Units.Clamp(lag - Units.Clamp(lag, -speed, speed), -limit, limit);
    }
}
